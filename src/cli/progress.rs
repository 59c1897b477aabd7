//! A progress bar over a run of Jev requests, drawn only in a terminal.

use indicatif::{ProgressBar, ProgressFinish};

use crate::jev::{Classifier, Error, Request, Response};

pub(super) struct WithProgress<C> {
    inner: C,
    bar: ProgressBar,
}

impl<C> WithProgress<C> {
    pub(super) fn new(inner: C) -> Self {
        Self { inner, bar: ProgressBar::no_length().with_finish(ProgressFinish::AndClear) }
    }
}

impl<C: Classifier> Classifier for WithProgress<C> {
    fn ask(&self, request: &Request) -> Result<Response, Error> {
        let outcome = self.inner.ask(request);
        self.bar.inc(1);
        outcome
    }

    fn model(&self) -> &str {
        self.inner.model()
    }

    fn prepare(&self, requests: usize) {
        self.bar.set_length(requests as u64);
    }
}
