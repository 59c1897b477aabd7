//! The workbench's files, which hold no data and so need no token.

use axum::Router;
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS,
};
use axum::routing::{MethodRouter, get};

/// Only our own files load, and no text can become markup or script.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; \
    trusted-types 'none'";

const PAGES: [&str; 6] = ["/", "/sessions", "/playground", "/rules", "/jev", "/jev/"];

macro_rules! embedded {
    ($($name:literal),*) => {
        &[$((concat!("/assets/", $name), include_str!(concat!("workbench/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = embedded!(
    "base.css",
    "parts.css",
    "rows.css",
    "icon.svg",
    "main.js",
    "api.js",
    "dom.js",
    "chart.js",
    "report.js",
    "examples.js",
    "questions.js",
    "activity.js",
    "sessions.js",
    "playground.js",
    "rules.js",
    "jev.js"
);

pub(super) fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let pages = PAGES.iter().map(|&path| (path, include_str!("workbench/index.html")));
    pages
        .chain(FILES.iter().copied())
        .fold(Router::new(), |routes, (path, text)| routes.route(path, file(path, text)))
}

fn file<S: Clone + Send + Sync + 'static>(path: &str, text: &'static str) -> MethodRouter<S> {
    let kind = match path.rsplit_once('.') {
        Some((_, "js")) => "text/javascript; charset=utf-8",
        Some((_, "css")) => "text/css; charset=utf-8",
        Some((_, "svg")) => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    };
    let headers = [
        (CONTENT_TYPE, kind),
        (CONTENT_SECURITY_POLICY, POLICY),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (REFERRER_POLICY, "same-origin"),
        (CACHE_CONTROL, "no-cache"),
    ];
    get(move || std::future::ready((headers, text)))
}
