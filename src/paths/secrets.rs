//! Which files hold credentials, by their names and places.

use super::{FilePath, Site};
use crate::strings::listed;

/// Credential stores, from the home directory.
const STORES: &str = ".aws .aws/credentials .git-credentials .netrc _netrc .npmrc .pypirc .pgpass .my.cnf .vault-token \
    .docker/config.json .kube/config .config/gh/hosts.yml .config/git/credentials .cargo/credentials \
    .cargo/credentials.toml .gem/credentials .claude/.credentials.json .codex/auth.json .gemini/oauth_creds.json \
    .config/gcloud/application_default_credentials.json .config/gcloud/credentials.db .azure/accessTokens.json \
    .azure/msal_token_cache.json .terraform.d/credentials.tfrc.json .cache/huggingface/token .ssh .gnupg .s3cfg .boto \
    .config/rclone/rclone.conf .databrickscfg .snowflake/connections.toml .config/doctl/config.yaml .fly/config.yml \
    .composer/auth.json .config/composer/auth.json .kaggle/kaggle.json .config/sops/age/keys.txt .hex/hex.config \
    .config/gcloud .config/gcloud/access_tokens.db .config/gh .azure .kube .pulumi/credentials.json .mylogin.cnf \
    .config/hub .config/glab-cli/config.yml .huggingface/token .password-store .config/op/config";

/// Whether this is a project's `.env`, and not a template for one.
pub(crate) fn is_dotenv(path: &FilePath) -> bool {
    path.name().strip_prefix(".env").is_some_and(|rest| match rest.rsplit_once('.') {
        Some((_, variant)) => !listed("example sample template dist defaults schema test tpl ci", variant),
        None => rest.is_empty(),
    })
}

/// Whether this is a private key or a credential store, or a directory of them.
pub(crate) fn is_credential(site: &Site, path: &FilePath) -> bool {
    is_credential_at(Some(site), path)
}

/// Whether this is a `.env` or a credential, as far as can be told without knowing the home directory.
pub(crate) fn looks_secret(path: &FilePath) -> bool {
    is_dotenv(path) || is_credential_at(None, path)
}

fn is_credential_at(site: Option<&Site>, path: &FilePath) -> bool {
    let name = path.name();
    let from_home = || site.and_then(|site| path.below(&site.home)).or_else(|| in_some_home(path));
    if path.as_str().contains("/.") {
        let is_public = || {
            name.ends_with(".pub")
                || name.starts_with("known_hosts")
                || listed("config authorized_keys", name)
        };
        let is_key = |rest: &str| {
            (rest.starts_with(".ssh/") && !is_public())
                || [".gnupg/private-keys", ".aws/sso/cache/", ".password-store/"]
                    .iter()
                    .any(|start| rest.starts_with(start))
        };
        if from_home().is_some_and(|rest| listed(STORES, rest) || is_key(rest) || rest.starts_with(".aws/*"))
        {
            return true;
        }
    }
    let is_key = match path.extension() {
        "" => {
            matches!(name, "id_rsa" | "id_ed25519" | "id_ecdsa" | "id_dsa")
                || (name.starts_with("ssh_host_") && name.ends_with("_key"))
                || matches!(name, "deploy_key" | "Login Data")
                || path.on_its_machine() == "/etc/shadow"
        }
        "pem" => {
            let is_among_keys = || {
                listed("keys private secrets", path.parent().name())
                    && !["cert", "chain", "dhparam", "csr", "crl", "bundle"]
                        .iter()
                        .any(|public| name.contains(public))
                    && !name.starts_with("ca")
            };
            (name.contains("key") || name.contains("priv") || is_among_keys()) && !name.contains("pub")
        }
        "key" => !name.contains("pub"),
        "p12" | "pfx" | "p8" | "ppk" | "kdbx" | "git-credentials" | "netrc" => true,
        "jks" | "keystore" => !name.contains("debug") && !name.contains("trust"),
        "json" => {
            let name = name.to_ascii_lowercase().replace(['-', '_'], "");
            (["serviceaccount", "adminsdk"].iter().any(|part| name.contains(part))
                || name.ends_with("sakey.json"))
                && !["example", "sample", "template", "schema"].iter().any(|part| name.contains(part))
        }
        _ => false,
    };
    let own = || site.map_or(path.as_str(), |site| path.apart_from(&site.root));
    is_key && !own().split('/').any(|name| listed("test tests testdata fixtures __fixtures__ examples", name))
}

fn in_some_home(path: &FilePath) -> Option<&str> {
    let path = path.on_its_machine();
    let users =
        || Some(path.strip_prefix("/home/").or_else(|| path.strip_prefix("/Users/"))?.split_once('/')?.1);
    path.strip_prefix("/root/").or_else(users)
}
