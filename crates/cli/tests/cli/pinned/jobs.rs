//! The messages between a coordinator and its workers, which may be of different releases.
//!
//! `stored/rich/nats` holds what the release sent through a real server for the contest beside it:
//! a ticket and a reply on each line, and the objects that the tickets name.

use std::process::Stdio;

use regex_lite::Regex;
use serde_json::Value;

use crate::pinned::filters::without_machine_facts;
use crate::pinned::stored::copy_of_stored;
use crate::support::folder::Folder;
use crate::support::nats::{Client, Server, start_worker};
use crate::support::process::{Running, wait_until};

const JOBS_STREAM: &str = "FEWEST_JOBS";
const RESULTS_STREAM: &str = "FEWEST_RESULTS";

/// The task of `steps`, a Hydro package, as the release sent it. It compares words where Hydro
/// compares lines, so a coordinator must not send it again.
const MISREAD_TASK: &str = "52d31652f6af8c78b6975db83fedd80c";

fn stored_lines(folder: &Folder, name: &str) -> Vec<String> {
    folder.read(&format!("nats/{name}")).lines().map(str::to_owned).collect()
}

/// The id of the contest that a ticket belongs to. It comes from the host and the output's path.
fn contest_id(ticket: &str) -> String {
    let fields: Value = serde_json::from_str(ticket).unwrap();
    fields["contest"].as_str().unwrap().to_owned()
}

#[test]
fn a_worker_answers_the_stored_tickets_as_the_release_did() {
    let folder = copy_of_stored("rich");
    let server = Server::start(&folder);
    let _worker = start_worker(&folder, "stored", &server.flag());
    let client = Client::connect(&server);

    for name in folder.list("nats/objects") {
        client.put_object(&name, &folder.read(&format!("nats/objects/{name}")));
    }
    let tickets = stored_lines(&folder, "tickets.jsonl");
    let contest = contest_id(&tickets[0]);
    for ticket in &tickets {
        client.publish(&format!("fewest.jobs.{contest}"), ticket);
    }

    wait_until(|| client.count_messages(RESULTS_STREAM) == tickets.len());
    let replies = client.messages(RESULTS_STREAM);
    let stored_replies = stored_lines(&folder, "replies.jsonl");
    assert_eq!(replies.len(), stored_replies.len());
    // The release's coordinator passes over keys that it does not know.
    let added_key = Regex::new(r#","output_hash":"\w+""#).unwrap();
    for (reply, stored_reply) in replies.iter().zip(&stored_replies) {
        assert_eq!(reply.subject, format!("fewest.results.{contest}"));
        assert_eq!(
            without_machine_facts(&folder, &added_key.replace_all(&reply.payload, "")),
            without_machine_facts(&folder, stored_reply)
        );
    }
}

#[test]
fn a_coordinator_sends_the_stored_bytes_and_understands_the_stored_replies() {
    let folder = copy_of_stored("rich");
    std::fs::remove_dir_all(folder.path("problems/steps")).unwrap();
    let server = Server::start(&folder);
    let mut command =
        folder.command(&format!("contest problems class --out new {}", server.flag()));
    let mut coordinator = Running::start(command.stdout(Stdio::null()).stderr(Stdio::null()));
    let client = Client::connect(&server);

    let jobs = stored_lines(&folder, "tickets.jsonl").into_iter();
    let jobs = jobs.zip(stored_lines(&folder, "replies.jsonl"));
    let (stored_tickets, stored_replies): (Vec<_>, Vec<_>) =
        jobs.filter(|(ticket, _)| !ticket.contains(MISREAD_TASK)).unzip();
    wait_until(|| {
        coordinator.has_ended() || client.count_messages(JOBS_STREAM) >= stored_tickets.len()
    });
    let tickets = client.messages(JOBS_STREAM);
    assert_eq!(tickets.len(), stored_tickets.len());
    let contest = contest_id(&tickets[0].payload);
    for (ticket, stored_ticket) in tickets.iter().zip(&stored_tickets) {
        assert_eq!(ticket.subject, format!("fewest.jobs.{contest}"));
        assert_eq!(ticket.payload, stored_ticket.replace(&contest_id(stored_ticket), &contest));
    }
    // An object's name is the hash of its bytes, so equal tickets already imply this.
    let mut names = folder.list("nats/objects");
    names.retain(|name| stored_tickets.iter().any(|ticket| ticket.contains(name)));
    for name in names {
        assert_eq!(client.get_object(&name), folder.read(&format!("nats/objects/{name}")));
    }

    for reply in stored_replies {
        client.publish(&format!("fewest.results.{contest}"), &reply);
    }
    assert_eq!(coordinator.wait(), Some(0));
    for problem in ["judged", "near", "path", "ring", "talk"] {
        let scores = |name| column(&folder.read(name), problem);
        assert_eq!(scores("new/scoreboard.csv"), scores("scores.csv"));
    }
}

/// The cells under `heading` in a table that has no quotes.
fn column(table: &str, heading: &str) -> Vec<String> {
    let position = table.split(',').position(|cell| cell == heading).unwrap();
    table.lines().map(|row| row.split(',').nth(position).unwrap().to_owned()).collect()
}
