//! A host's name as an argument, with the choices in help and completions.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::hosts::Host;

pub(super) fn any() -> impl TypedValueParser<Value = Host> {
    one_of(|_| true)
}

pub(super) fn installable() -> impl TypedValueParser<Value = Host> {
    one_of(|host| host.setup().is_some())
}

fn one_of(is_offered: fn(&Host) -> bool) -> impl TypedValueParser<Value = Host> {
    let choice =
        |host: Host| PossibleValue::new(host.name()).aliases((host == Host::Generic).then_some("exo"));
    PossibleValuesParser::new(Host::ALL.into_iter().filter(is_offered).map(choice))
        .try_map(|name| name.parse::<Host>())
}
