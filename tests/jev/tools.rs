//! The tools as library functions, with a closure for the service.

use std::sync::atomic::{AtomicUsize, Ordering};

use rh_guard::jev::tools::{VerifyInput, batch, choose, decision, verify};
use rh_guard::jev::{Cause, Error, Request, Response};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::server::answers;

fn input<T: DeserializeOwned>(json: Value) -> T {
    serde_json::from_value(json).unwrap()
}

fn reply(request: &Request, answers: Value) -> Result<Response, Error> {
    Response::from_http(request, 200, json!({ "answers": answers }).to_string().as_bytes())
}

pub fn uniform(request: &Request, noul: impl Fn(&str) -> f64) -> Result<Response, Error> {
    Response::from_http(request, 200, answers(&request.to_json(), noul).as_bytes())
}

fn field(request: &Request, name: &str) -> String {
    json!(request.state)[name].as_str().unwrap().to_owned()
}

#[test]
fn bad_arguments_are_refused_before_any_request() {
    let unreachable = |_: &Request| Err(Error::new(Cause::Network, "a request was made"));
    let noul = json!({"name": "q", "type": "noul", "instructions": "Is it?"});
    let other =
        |kind, criteria| json!([{"name": "q", "type": kind, "instructions": "?", "criteria": criteria}]);
    for (state, questions, says) in [
        (json!(" "), json!([noul]), "state"),
        (json!(3), json!([noul]), "state"),
        (json!("x".repeat(300_000)), json!([noul]), "limit"),
        (json!("x"), json!([]), "at least one"),
        (json!("x"), json!([noul, noul]), "two questions"),
        (json!("x"), json!([{"name": "a b", "type": "noul", "instructions": "?"}]), "a name"),
        (json!("x"), json!([{"name": "q", "type": "noul", "instructions": ""}]), "instructions"),
        (json!("x"), other("choice", json!(["only"])), "2 to 255"),
        (json!("x"), other("score", json!(["a", null])), "2 to 10"),
    ] {
        let error =
            decision(&unreachable, &input(json!({"state": state, "questions": questions}))).unwrap_err();
        assert!(error.cause == Cause::Input && error.message.contains(says), "{error}");
    }
    for arguments in [
        json!({"items": ["a"]}),
        json!({"items": [], "preset": "spam"}),
        json!({"items": ["a", " "], "preset": "spam"}),
        json!({"items": ["a"], "preset": "spam", "questions": [noul]}),
        json!({"items": ["a"], "preset": "intent", "sort_by": "intent"}),
        json!({"items": ["a"], "preset": "pii", "sort": "asc"}),
    ] {
        assert_eq!(batch(&unreachable, &input(arguments)).unwrap_err().cause, Cause::Input);
    }
    assert_eq!(choose(&unreachable, &input(json!({"options": ["a"]}))).unwrap_err().cause, Cause::Input);
}

#[test]
fn a_request_is_sent_only_within_the_limits() {
    let reached = |_: &Request| Err(Error::new(Cause::Network, "a request was made"));
    let question = |number| json!({"name": format!("q{number}"), "type": "noul", "instructions": "Is it?"});
    for (bytes, count, cause) in [
        (255 << 10, 1, Cause::Network),
        (256 << 10, 1, Cause::Input),
        (1, 64, Cause::Network),
        (1, 65, Cause::Input),
    ] {
        let arguments =
            json!({"state": "x".repeat(bytes), "questions": Vec::from_iter((0..count).map(question))});
        assert_eq!(decision(&reached, &input(arguments)).unwrap_err().cause, cause, "{bytes} {count}");
    }
    for (count, is_sent) in [(1000, true), (1001, false)] {
        let arguments = json!({"items": vec!["a"; count], "preset": "spam"});
        assert_eq!(batch(&|request: &Request| uniform(request, |_| 0.5), &input(arguments)).is_ok(), is_sent);
    }
}

#[test]
fn a_decision_redacts_and_shows_what_went_unanswered() {
    let jev = |request: &Request| {
        assert!(!request.to_json().contains("hunter"));
        reply(request, json!({"a": {"noul": 0.9}}))
    };
    let noul = |name| json!({"name": name, "type": "noul", "instructions": "Is API_KEY=hunter22 live?"});
    let state = json!({"db": [{"password": "hunter"}], "url": "postgres://ada:hunter@db"});
    let result =
        decision(&jev, &input(json!({"state": state, "questions": [noul("a"), noul("b")]}))).unwrap();
    assert_eq!(json!(result)["answers"], json!({"a": {"type": "noul", "noul": 0.9}, "b": null}));
    assert!(result.to_string().contains("| b        | no answer |"), "{result}");
    assert_eq!(result.totals.cost_usd, None);
}

#[test]
fn options_are_ranked_by_fit_and_risk() {
    let jev = |request: &Request| match field(request, "option").as_str() {
        "bold" => reply(request, json!({"fit": {"score": 3}, "risk": {"noul": 0.9}})),
        "steady" => reply(request, json!({"fit": {"score": 1.89}, "risk": {"noul": 0.22}})),
        "half" => reply(request, json!({"fit": {"score": 3}})),
        _ => Err(Error::new(Cause::Server, "")),
    };
    let run = |options: &[&str]| choose(&jev, &input(json!({ "options": options })));
    let choice = run(&["bold", "steady"]).unwrap();
    assert_eq!((choice.recommended, choice.ranking[0].composite), (Some(1), Some(0.491)));
    assert_eq!(run(&["bold", "half"]).unwrap().recommended, None);
    assert_eq!(run(&["bold", "broken"]).unwrap_err().cause, Cause::Server);
}

#[test]
fn a_batch_sorts_and_shows_a_failed_row_as_failed() {
    let jev = |request: &Request| match field(request, "item").parse::<f64>() {
        Ok(score) => reply(request, json!({"priority": {"score": score}})),
        Err(_) => Err(Error::new(Cause::Firewall, "")),
    };
    for (sort, order) in [("auto", [2, 1, 3, 0]), ("asc", [1, 3, 2, 0]), ("none", [0, 1, 2, 3])] {
        let arguments = json!({"items": ["a|\u{1b}b", "1", "3", "1"], "preset": "priority", "sort": sort});
        let result = batch(&jev, &input(arguments)).unwrap();
        assert_eq!(result.rows.iter().map(|row| row.index).collect::<Vec<_>>(), order);
        assert!(result.failed == 1 && result.to_string().contains(r"| 0 | a\| b | failed"), "{result}");
    }
    let all_fail = batch(&jev, &input(json!({"items": ["a", "b"], "preset": "priority"})));
    assert_eq!(all_fail.unwrap_err().cause, Cause::Firewall);
}

#[test]
fn verify_asks_27_questions_six_at_a_time() {
    let (in_flight, most) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let jev = |request: &Request| {
        most.fetch_max(in_flight.fetch_add(1, Ordering::SeqCst) + 1, Ordering::SeqCst);
        std::thread::sleep(std::time::Duration::from_millis(30));
        in_flight.fetch_sub(1, Ordering::SeqCst);
        match request.questions.keys().next().unwrap().as_str() {
            "spam" => Err(Error::new(Cause::Timeout, "")),
            "damage" => reply(request, json!({"damage": {"score": 0.01}})),
            _ => uniform(request, |_| 0.9),
        }
    };
    let result = verify(&jev, &VerifyInput::default()).unwrap();
    // Five yeses, the first option of three choices, and the lowest level of one score.
    assert_eq!((result.cases.len(), result.failed, result.correct, result.accuracy), (27, 2, 9, Some(0.36)));
    assert!((2..=6).contains(&most.into_inner()));
}
