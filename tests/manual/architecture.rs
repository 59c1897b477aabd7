//! Imports run one way, in the order in which the architecture page lists the modules.

use std::collections::BTreeMap;
use std::fs;

use walkdir::WalkDir;

use crate::{Page, assert_none, found};

#[test]
fn a_module_imports_only_those_listed_before_it() {
    let page = Page::read("docs/architecture.md").text;
    let table = page.split("\n\n").find(|part| part.starts_with("| Module in `src/`")).unwrap();
    let order = found(r"`(\w+)`", &found(r"(?m)^\| (`[^|]*)", table).concat());
    let mut places: BTreeMap<String, usize> = order.into_iter().zip(0..).collect();
    // `crate::Event` stands for `crate::event::Event`.
    for export in found(r"pub use ([^;]*);", &fs::read_to_string("src/lib.rs").unwrap()) {
        let names = found(r"(\w+)", &export);
        let place = places[&names[0]];
        places.extend(names.into_iter().map(|name| (name, place)));
    }
    let mut faults = Vec::new();
    for file in WalkDir::new("src").into_iter().map(|entry| entry.unwrap().into_path()) {
        let module = file.with_extension("").iter().nth(1).unwrap_or_default().to_str().unwrap().to_owned();
        if file.extension().is_none_or(|extension| extension != "rs") || module == "lib" || module == "main" {
            continue;
        }
        let own =
            places.get(&module).unwrap_or_else(|| panic!("the architecture page leaves out `{module}`"));
        let source = fs::read_to_string(&file).unwrap();
        let code: String = source
            .lines()
            .take_while(|line| *line != "mod tests {")
            .filter(|line| !line.trim_start().starts_with("//"))
            .collect();
        let imports = found(r"\bcrate::(\{[^}]*|\w+)", &code).join(" ");
        let later = found(r"(\w+)", &imports).into_iter().filter(|name| places.get(name) > Some(own));
        faults.extend(later.map(|name| format!("{} imports {name}, which comes later", file.display())));
    }
    assert_none(faults);
}
