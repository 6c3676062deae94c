//! Reading one HTTP request, within bounds, and only if no web page could have sent it.
//!
//! Any page may make a browser send requests to this machine. But the browser then names the
//! page in `Origin`, and asks first before it sends JSON, which is never granted here. A page
//! that has its own name resolve to 127.0.0.1 shows in `Host`.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

use httparse::{EMPTY_HEADER, Request};

const MAX_HEAD_BYTES: usize = 16 << 10;
const MAX_HEADERS: usize = 64;
/// Samples are seldom over a few kilobytes, though some sites attach large ones.
const MAX_BODY_BYTES: usize = 32 << 20;
/// The time in which a whole request must arrive.
const PATIENCE: Duration = Duration::from_secs(5);
const LOCAL_HOSTS: [&str; 2] = ["localhost", "127.0.0.1"];
const EXTENSION_ORIGINS: [&str; 3] =
    ["chrome-extension://", "moz-extension://", "safari-web-extension://"];

/// Why a request is not taken.
#[derive(Debug, thiserror::Error)]
pub(super) enum Refusal {
    #[error("nothing was sent")]
    Silent,
    #[error("it is not a whole HTTP request with a Content-Length, sent within {} s", PATIENCE.as_secs())]
    Malformed,
    #[error("it is not a POST of JSON")]
    NotJson,
    #[error("it may come from a web page, and not from Competitive Companion")]
    FromPage,
    #[error("it is over {} MiB", MAX_BODY_BYTES >> 20)]
    TooLarge,
    #[error("it is not a problem from Competitive Companion: {0}")]
    NoProblem(String),
    #[error("{0}")]
    NotWritten(String),
}

/// The answers that are given.
#[derive(Clone, Copy)]
pub(super) enum Status {
    Ok,
    BadRequest,
    Forbidden,
    TooLarge,
    Failed,
}

impl Refusal {
    pub fn status(&self) -> Status {
        match self {
            Self::Silent | Self::Malformed | Self::NoProblem(_) => Status::BadRequest,
            Self::NotJson | Self::FromPage => Status::Forbidden,
            Self::TooLarge => Status::TooLarge,
            Self::NotWritten(_) => Status::Failed,
        }
    }
}

/// Answers, and closes the connection. The extension does not look at the answer.
pub(super) fn reply(mut stream: TcpStream, status: Status) {
    let status = match status {
        Status::Ok => "200 OK",
        Status::BadRequest => "400 Bad Request",
        Status::Forbidden => "403 Forbidden",
        Status::TooLarge => "413 Content Too Large",
        Status::Failed => "500 Internal Server Error",
    };
    let response = format!("HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
    let _ = stream.write_all(response.as_bytes()).and_then(|()| stream.shutdown(Shutdown::Write));
}

/// A connection that gives up at a fixed moment, however slowly bytes trickle in.
struct Impatient<'a> {
    stream: &'a TcpStream,
    deadline: Instant,
}

impl Read for Impatient<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // Setting a time-out of zero is an error, which ends the reading as it should.
        self.stream
            .set_read_timeout(Some(self.deadline.saturating_duration_since(Instant::now())))?;
        self.stream.read(buffer)
    }
}

/// The body of the request on `stream`.
pub(super) fn read_body(stream: &TcpStream) -> Result<Vec<u8>, Refusal> {
    // On some systems a connection inherits this from its listener.
    stream.set_nonblocking(false).map_err(|_| Refusal::Malformed)?;
    body_from(Impatient { stream, deadline: Instant::now() + PATIENCE })
}

fn body_from(mut connection: impl Read) -> Result<Vec<u8>, Refusal> {
    let mut start = vec![0; MAX_HEAD_BYTES];
    let mut filled = 0;
    loop {
        match connection.read(&mut start[filled..]).unwrap_or(0) {
            0 if filled == 0 => return Err(Refusal::Silent),
            0 => return Err(Refusal::Malformed),
            count => filled += count,
        }
        let mut headers = [EMPTY_HEADER; MAX_HEADERS];
        let mut request = Request::new(&mut headers);
        let parsed = request.parse(&start[..filled]).map_err(|_| Refusal::Malformed)?;
        let httparse::Status::Complete(head_length) = parsed else { continue };
        let length = admitted_length(&request)?;
        let mut body = Vec::new();
        let read =
            start[head_length..filled].chain(connection).take(length as u64).read_to_end(&mut body);
        return if read.is_ok_and(|count| count == length) {
            Ok(body)
        } else {
            Err(Refusal::Malformed)
        };
    }
}

/// The length of the body, if the head is one that the extension could have sent.
fn admitted_length(request: &Request) -> Result<usize, Refusal> {
    let header = |name: &str| {
        let found = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name));
        found.map(|header| String::from_utf8_lossy(header.value).trim().to_lowercase())
    };
    let host = header("Host").unwrap_or_default();
    let host_name = host.rsplit_once(':').map_or(&*host, |(name, _port)| name);
    let is_extension =
        |origin: String| EXTENSION_ORIGINS.iter().any(|scheme| origin.starts_with(scheme));
    if !LOCAL_HOSTS.contains(&host_name) || !header("Origin").is_none_or(is_extension) {
        return Err(Refusal::FromPage);
    }
    let content_type = header("Content-Type").unwrap_or_default();
    let media_type = content_type.split(';').next().map(str::trim);
    if request.method != Some("POST") || media_type != Some("application/json") {
        return Err(Refusal::NotJson);
    }
    match header("Content-Length").and_then(|length| length.parse::<u64>().ok()) {
        Some(length) if length > MAX_BODY_BYTES as u64 => Err(Refusal::TooLarge),
        Some(length) => Ok(length as usize),
        None => Err(Refusal::Malformed),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GOOD: &str = "POST / HTTP/1.1\r\nHost: localhost:27121\r\nOrigin: moz-extension://1\r\n\
                        content-type: application/json; charset=utf-8\r\nContent-Length: 2\r\n\r\n{}more";

    fn outcome(old: &str, new: &str) -> String {
        assert!(GOOD.contains(old), "{old}");
        match body_from(GOOD.replace(old, new).as_bytes()) {
            Ok(body) => String::from_utf8(body).unwrap(),
            Err(refusal) => format!("{refusal:?}"),
        }
    }

    #[test]
    fn the_extension_and_local_programs_are_heard() {
        assert_eq!(outcome("moz", "chrome"), "{}");
        assert_eq!(outcome("Origin: moz-extension://1\r\n", ""), "{}");
    }

    #[test]
    fn what_a_page_can_send_is_refused() {
        for origin in ["https://example.org", "null", "http://localhost:8000"] {
            assert_eq!(outcome("moz-extension://1", origin), "FromPage");
        }
        assert_eq!(outcome("localhost", "localhost.example.org"), "FromPage");
        assert_eq!(outcome("application/json;", "text/plain; application/json;"), "NotJson");
        assert_eq!(outcome("POST", "OPTIONS"), "NotJson");
    }

    #[test]
    fn no_more_is_read_than_the_bounds_allow() {
        assert_eq!(outcome("Length: 2", "Length: 99999999999"), "TooLarge");
        assert_eq!(outcome("Length: 2", "Length: 9"), "Malformed");
        let endless = b"POST / HTTP/1.1\r\nHost: ".chain(io::repeat(b'a'));
        assert!(matches!(body_from(endless), Err(Refusal::Malformed)));
    }
}
