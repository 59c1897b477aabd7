//! Programs that send to, or fetch from, the network.

use super::{Call, Options, filters, rest};
use crate::effect::{Source, Text};
use crate::lower::Machine;

const CURL_BODY: &str = "d data data-binary data-raw data-ascii data-urlencode json F form";
const CURL_VALUED: &str = "d data data-binary data-raw data-ascii data-urlencode json F form T upload-file H header \
    u user o output X request A user-agent b cookie c cookie-jar e referer m max-time connect-timeout w write-out \
    x proxy K config E cert key cacert retry proto url oauth2-bearer r range D dump-header resolve netrc-file";

/// Whether an operand of `scp` or `rsync` is `host:path`.
pub(super) fn is_remote_path(operand: &str) -> bool {
    operand.split_once(':').is_some_and(|(host, _)| host.len() > 1 && !host.contains('/'))
}

pub(super) fn curl(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let options = Options::parse(call.args, CURL_VALUED);
    let mut body = Text::default();
    for field in options.texts(CURL_BODY) {
        let file = field
            .strip_prefix('@')
            .or_else(|| Some(field.split_once("=@").or_else(|| field.split_once("=<"))?.1));
        body.add_sources(&field.sources);
        body.add_sources(&upload(machine, call, file.and_then(|file| file.split(';').next())));
    }
    body.add_sources(&upload(machine, call, options.value("T upload-file")));
    let urls: Vec<Text> =
        options.operands.iter().map(|&url| url.clone()).chain(options.texts("url")).collect();
    let method = options.value("X request").unwrap_or_default();
    let sent = options
        .texts(CURL_BODY)
        .next()
        .and_then(|body| if &*body == "@-" { call.stdin.cloned() } else { Some(body) });
    for url in urls.iter().filter(|_| !method.is_empty() || sent.is_some()) {
        rest::request(machine, method, url, &sent.clone().unwrap_or_default());
    }
    let response =
        fetch(machine, urls.into_iter(), &body.sources, &options, "H header u user b cookie oauth2-bearer");
    let file = options
        .value("o output")
        .or_else(|| options.has("O remote-name").then(|| file_name(options.operand(0))));
    save(machine, file, response)
}

pub(super) fn wget(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let valued =
        "O o P U T t i output-document header post-data post-file body-data body-file user password method";
    let options = Options::parse(call.args, valued);
    let mut body: Vec<Source> = options.texts("post-data body-data").flat_map(|text| text.sources).collect();
    body.extend(upload(machine, call, options.value("post-file body-file")));
    let response =
        fetch(machine, options.operands.iter().map(|&url| url.clone()), &body, &options, "header password");
    let default = format!("{}/{}", options.value("P").unwrap_or("."), file_name(options.operand(0)));
    save(
        machine,
        Some(options.value("O output-document").unwrap_or(&default)).filter(|_| !options.has("spider")),
        response,
    )
}

/// `nc`, `http`, `mail` and the like: the input and any `@file` go to the first operand that is not a method.
pub(super) fn connect(machine: &mut Machine<'_>, call: Call<'_>) -> Text {
    let options = Options::parse(call.args, "w p s q a A auth b i P");
    let mut body = filters::input(machine, Call { wants_output: false, ..call }, &[]);
    let attached = options.values("a A").filter(|_| matches!(call.program, "mail" | "mailx" | "mutt"));
    let put = call
        .stdin
        .iter()
        .flat_map(|script| script.lines())
        .filter_map(|line| line.trim().strip_prefix("put "));
    for file in attached.chain(put.filter_map(|rest| rest.split(' ').find(|word| !word.starts_with('-')))) {
        body.add_sources(&upload(machine, call, Some(file)));
    }
    let mut operands =
        options.operands.iter().filter(|operand| !operand.bytes().all(|byte| byte.is_ascii_uppercase()));
    let Some(host) = operands.next().filter(|_| !options.has("l z")) else { return Text::unknown() };
    rest::request(machine, options.operand(0), host, &Text::default());
    if options.operand(1) == "11211" {
        super::query(machine, call.stdin.unwrap_or(&Text::default()), None);
    }
    for field in operands.filter(|field| !field.contains(':')) {
        body.add_sources(&field.sources);
        body.add_sources(&upload(machine, call, field.split_once('@').map(|(_, file)| file)));
    }
    machine.request(host, &body.sources, &[])
}

pub(super) fn upload(machine: &mut Machine<'_>, call: Call<'_>, file: Option<&str>) -> Vec<Source> {
    let call = Call { wants_output: false, ..call };
    file.map(|file| filters::input(machine, call, &[&file.into()]).sources).unwrap_or_default()
}

fn fetch(
    machine: &mut Machine<'_>,
    urls: impl Iterator<Item = Text>,
    body: &[Source],
    options: &Options<'_>,
    authenticating: &str,
) -> Text {
    // A header that is not named for a credential carries data like any other part of the request.
    let is_credential = |text: &Text| {
        let name = text.split_once(": ").map(|(name, _)| name.to_ascii_lowercase());
        name.is_none_or(|name| {
            ["auth", "key", "token", "cookie", "secret", "sign", "session"]
                .iter()
                .any(|part| name.contains(part))
        })
    };
    let (credentials, data): (Vec<Text>, Vec<Text>) = options.texts(authenticating).partition(is_credential);
    let authentication: Vec<Source> = credentials.into_iter().flat_map(|text| text.sources).collect();
    let body =
        &body.iter().cloned().chain(data.into_iter().flat_map(|text| text.sources)).collect::<Vec<_>>();
    Text::join(&urls.map(|url| machine.request(&url, body, &authentication)).collect::<Vec<_>>(), "")
}

fn file_name(url: &str) -> &str {
    url.split('?')
        .next()
        .and_then(|path| path.rsplit('/').next())
        .filter(|name| !name.is_empty())
        .unwrap_or("index.html")
}

fn save(machine: &mut Machine<'_>, file: Option<&str>, response: Text) -> Text {
    let Some(file) = file.filter(|file| *file != "-") else { return response };
    machine.write(file, &response);
    Text::default()
}
