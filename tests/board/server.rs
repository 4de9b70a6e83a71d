//! `nacre board`, as other sites and programs on the machine would meet it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use nacre::messages::MAX_MESSAGE_BYTES;
use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

/// Only a hang takes this long, however loaded the machine.
const PATIENCE: Duration = Duration::from_secs(120);
const UPGRADE: &str = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
    Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";

struct Server {
    child: Child,
    port: u16,
    token: String,
    folder: TempDir,
}

impl Server {
    fn start() -> Self {
        let folder = TempDir::new().unwrap();
        let mut child = Command::new(env!("CARGO_BIN_EXE_nacre"))
            .args("board --port 0 --no-open --threads 1 --hash 1".split(' '))
            .current_dir(&folder)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let rest = address.strip_prefix("http://127.0.0.1:").unwrap().strip_suffix('/').unwrap();
        let (port, token) = rest.split_once('/').unwrap();
        Self { child, port: port.parse().unwrap(), token: token.into(), folder }
    }

    fn host(&self) -> String {
        format!("127.0.0.1:{}", self.port)
    }

    fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    fn status(&self, path: &str, host: &str, headers: &str) -> u16 {
        let (mut stream, mut start) = (self.connect(), [0; 12]);
        write!(stream, "GET {path} HTTP/1.1\r\nHost: {host}\r\n{headers}\r\n").unwrap();
        stream.read_exact(&mut start).unwrap();
        str::from_utf8(&start[9..]).unwrap().parse().unwrap()
    }

    fn socket(&self) -> WebSocket<TcpStream> {
        let (host, token) = (self.host(), &self.token);
        let mut request = format!("ws://{host}/{token}/socket").into_client_request().unwrap();
        request.headers_mut().insert("origin", format!("http://{host}").parse().unwrap());
        tungstenite::client(request, self.connect()).unwrap().0
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn reply(socket: &mut WebSocket<TcpStream>) -> Value {
    serde_json::from_str(socket.read().unwrap().to_text().unwrap()).unwrap()
}

fn start_endless_search(socket: &mut WebSocket<TcpStream>) {
    let line = crate::messages::line("freestyle", "c3 m13");
    let message = json!({"analyse": {"line": line, "lines": 1}});
    socket.send(Message::text(message.to_string())).unwrap();
    assert!(reply(socket)["news"].is_object());
}

#[test]
fn a_wrong_token_host_or_origin_is_refused() {
    let server = Server::start();
    let (host, token, port) = (&server.host(), &server.token, server.port);
    let from = |origin: &str| format!("Origin: {origin}\r\n{UPGRADE}");
    let own = &from(&format!("http://{host}"));
    assert!(token.len() == 32 && *token != Server::start().token);

    for (name, welcome) in [("", 200), ("main.js", 200), ("socket", 101)] {
        let path = &format!("/{token}/{name}");
        assert_eq!(server.status(path, host, own), welcome, "{name}");
        for wrong in ["", &token[1..], &"0".repeat(32), &format!("{token}0")] {
            assert_eq!(server.status(&format!("/{wrong}/{name}"), host, own), 403, "{wrong}");
        }
        assert_eq!(server.status(&format!("/{name}"), host, own), 403);
        for wrong in [&format!("other.test:{port}"), &format!("localhost.test:{port}"), "127.0.0.1"]
        {
            let origin = from(&format!("http://{wrong}"));
            assert_eq!(server.status(path, wrong, &origin), 403, "{wrong}");
        }
        for wrong in ["http://other.test", "null", "http://127.0.0.1", &format!("https://{host}")] {
            assert_eq!(server.status(path, host, &from(wrong)), 403, "{wrong}");
        }
    }
    assert_eq!(server.status(&format!("/{token}/socket"), host, UPGRADE), 403, "no origin");
    assert_eq!(server.status(&format!("/{token}/"), &format!("localhost:{port}"), ""), 200);
}

#[test]
fn no_path_or_message_reaches_a_file() {
    let server = Server::start();
    let file = server.folder.path().join("game.sgf");
    std::fs::write(&file, "(;GM[4];B[hh])").unwrap();
    for name in ["game.sgf", "../game.sgf", "../../Cargo.toml", file.to_str().unwrap()] {
        let path = format!("/{}/{name}", server.token);
        assert_eq!(server.status(&path, &server.host(), ""), 404, "{name}");
    }
    let mut socket = server.socket();
    socket.send(Message::text(json!({"read": {"name": file, "base64": ""}}).to_string())).unwrap();
    assert!(reply(&mut socket)["error"].is_string());
}

#[test]
fn a_message_over_the_limit_is_refused_by_its_header() {
    let server = Server::start();
    let mut socket = server.socket();
    let length = (MAX_MESSAGE_BYTES as u64 + 1).to_be_bytes();
    // A final, masked text frame, of which nothing more is sent.
    socket.get_mut().write_all(&[&[0x81, 0xff][..], &length, &[0; 4]].concat()).unwrap();
    assert!(matches!(socket.get_mut().read(&mut [0; 1]), Ok(0)), "the socket stays open");
    start_endless_search(&mut server.socket());
}

#[test]
fn a_search_gives_its_result_when_it_is_stopped() {
    let server = Server::start();
    let mut socket = server.socket();
    start_endless_search(&mut socket);
    socket.send(Message::text("stop")).unwrap();
    let last = std::iter::repeat_with(|| reply(&mut socket)).find(|it| it["news"].is_null());
    assert!(last.unwrap()["result"]["best"].is_string());
}

#[cfg(target_os = "linux")]
#[test]
fn the_search_ends_with_its_page() {
    let server = Server::start();
    let threads =
        || std::fs::read_dir(format!("/proc/{}/task", server.child.id())).unwrap().count();
    let (idle, mut socket) = (threads(), server.socket());
    start_endless_search(&mut socket);
    assert!(threads() > idle);
    drop(socket);
    let started = std::time::Instant::now();
    while threads() > idle {
        assert!(started.elapsed() < PATIENCE, "the search goes on");
        std::thread::sleep(Duration::from_millis(10));
    }
}
