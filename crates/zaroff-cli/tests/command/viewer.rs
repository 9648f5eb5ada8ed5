//! `--html` and the server of `play`. The page itself is tested in a browser, by viewer/check.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

use crate::Folder;

/// It stands in for the viewer, so that these tests need no Node.
pub const BLANK: &str = r#"<p>viewer</p><script id="replay" type="application/gzip"></script>"#;
const FLOOR: &str = "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n";

fn folder() -> Folder {
    Folder::with(&[("blank.html", BLANK), ("floor.obj", FLOOR)])
}

fn command(folder: &Folder, line: &str) -> Command {
    let mut command = folder.command(line);
    command.env("ZAROFF_VIEWER", "blank.html");
    command
}

pub struct Server {
    child: Child,
    host: String,
    token: String,
    folder: Folder,
}

impl Server {
    fn start() -> Self {
        Self::start_in(folder())
    }

    fn start_in(folder: Folder) -> Self {
        Self::playing(folder, "floor.obj --game scout")
    }

    /// The folder must hold `blank.html`.
    pub fn playing(folder: Folder, game: &str) -> Self {
        let mut command = folder.limited(&format!("play {game} --no-open --json"));
        let log = File::create(folder.0.path().join("server.log")).unwrap();
        command.env("ZAROFF_VIEWER", "blank.html").stderr(log);
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let answer: Value = serde_json::from_str(&line).unwrap();
        let address = answer["address"].as_str().unwrap().strip_prefix("http://").unwrap();
        let (host, token) = address.split_once("/?token=").unwrap();
        assert!(host.starts_with("127.0.0.1:"), "{host}");
        Self { child, host: host.into(), token: token.into(), folder }
    }

    fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        stream
    }

    /// In `head`, HOST and TOKEN stand for the right ones.
    fn get(&self, head: &str) -> String {
        let head = head.replace("HOST", &self.host).replace("TOKEN", &self.token);
        let (mut stream, mut response) = (self.connect(), String::new());
        write!(stream, "{}\r\n\r\n", head.replace('\n', "\r\n")).unwrap();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    pub fn socket(&self) -> WebSocket<TcpStream> {
        let address = format!("ws://{}/socket?token={}", self.host, self.token);
        let mut request = address.into_client_request().unwrap();
        request.headers_mut().insert("Origin", format!("http://{}", self.host).parse().unwrap());
        tungstenite::client(request, self.connect()).unwrap().0
    }
}

impl Drop for Server {
    #[expect(clippy::print_stderr, reason = "it explains a failed test")]
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
        if std::thread::panicking() {
            let log = fs::read_to_string(self.folder.0.path().join("server.log"));
            eprintln!("the server said:\n{}", log.unwrap_or_default());
        }
    }
}

fn reason_for_closing(socket: &mut WebSocket<TcpStream>) -> String {
    loop {
        if let Message::Close(frame) = socket.read().unwrap() {
            return frame.unwrap().reason.to_string();
        }
    }
}

#[test]
fn only_the_page_is_served_and_only_to_its_own_address() {
    let server = Server::start();
    assert!(server.get("GET /?token=TOKEN HTTP/1.1\nHost: HOST").ends_with(BLANK));
    let key = "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==";
    for (status, head) in [
        (403, "GET / HTTP/1.1\nHost: HOST".into()),
        (403, "GET /?token= HTTP/1.1\nHost: HOST".into()),
        (403, format!("GET /?token={} HTTP/1.1\nHost: HOST", "0".repeat(32))),
        (403, "GET /?token=TOKEN HTTP/1.1".into()),
        (403, "GET /?token=TOKEN HTTP/1.1\nHost: other.invalid".into()),
        (403, "GET /?token=TOKEN HTTP/1.1\nHost: HOST\nOrigin: null".into()),
        (403, format!("GET /socket?token=TOKEN HTTP/1.1\nHost: HOST\n{key}")),
        (
            403,
            format!(
                "GET /socket?token=TOKEN HTTP/1.1\nHost: HOST\nOrigin: http://other.invalid\n{key}"
            ),
        ),
        (403, format!("GET /socket HTTP/1.1\nHost: HOST\nOrigin: http://HOST\n{key}")),
        (404, "GET /floor.obj?token=TOKEN HTTP/1.1\nHost: HOST\nOrigin: http://HOST".into()),
        (404, "POST /?token=TOKEN HTTP/1.1\nHost: HOST".into()),
        (400, "hello".to_owned()),
    ] {
        let response = server.get(&head);
        assert!(response.starts_with(&format!("HTTP/1.1 {status}")), "{head}\n{response}");
    }
    assert_ne!(server.token, Server::start().token);
}

#[test]
fn a_page_that_says_too_much_is_sent_away_and_the_next_one_plays() {
    let server = Server::start();
    let pace = r#"{"do":"pace","speed":1}"#;
    for (messages, reason) in [
        (vec![" ".repeat(40_000)], "too long"),
        (vec![pace.to_owned(); 20_000], "too fast"),
        (vec![r#"{"do":"dance"}"#.to_owned()], "not understood"),
    ] {
        let mut socket = server.socket();
        messages.into_iter().for_each(|message| _ = socket.write(Message::text(message)));
        _ = socket.flush();
        assert!(reason_for_closing(&mut socket).contains(reason));
    }
    let mut first = server.socket();
    assert!(first.read().unwrap().to_text().unwrap().contains(r#""is":"seated""#));
    let _second = server.socket();
    assert!(reason_for_closing(&mut first).contains("another tab"));
}

#[test]
fn a_team_is_told_of_no_enemy_that_it_has_not_seen() {
    let folder = Folder::with(&[("blank.html", BLANK), ("floor.obj", &FLOOR.replace('9', "60"))]);
    let server = Server::start_in(folder);
    for (seat, has_red) in [(r#""team","name":"blue""#, false), (r#""watcher""#, true)] {
        let mut socket = server.socket();
        socket.send(Message::text(format!(r#"{{"do":"sit","seat":{{"as":{seat}}}}}"#))).unwrap();
        socket.send(Message::text(r#"{"do":"pace","speed":8}"#)).unwrap();
        let mut heard = String::new();
        while heard.matches(r#""is":"frame""#).count() < 10 {
            heard += socket.read().unwrap().to_text().unwrap();
        }
        assert!(heard.contains("blue1"));
        assert_eq!(heard.contains("red1"), has_red);
    }
}

#[test]
fn scouts_are_played_on_from_a_save_unless_it_is_for_another_level() {
    for (level, wanted) in [("floor.obj", r#""time":2.35"#), ("builtin:house", "another level")] {
        let folder = folder();
        folder.ask("run floor.obj --game scout --seconds 2.35 --save game.save");
        let server = Server::playing(folder, &format!("{level} --resume game.save"));
        let mut socket = server.socket();
        let mut heard = socket.read().unwrap().to_string();
        assert_eq!(heard.contains("blue"), level == "floor.obj", "{heard:.300}");
        if level == "floor.obj" {
            socket.send(Message::text(r#"{"do":"sit","seat":{"as":"watcher"}}"#)).unwrap();
            heard = socket.read().unwrap().to_string();
        }
        assert!(heard.contains(wanted), "{heard:.300}");
    }
}

#[test]
fn recording_changes_no_game() {
    let folder = folder();
    for game in
        ["run floor.obj --seconds 15 --json", "run floor.obj --game scout --seconds 3 --json"]
    {
        let recorded = command(&folder, &format!("{game} --html game.html")).output().unwrap();
        assert_eq!(String::from_utf8(recorded.stdout).unwrap(), folder.run(game).out);
        let page = fs::read_to_string(folder.0.path().join("game.html")).unwrap();
        assert!(page.starts_with("<p>viewer</p>") && page.len() > BLANK.len() + 1000);
    }
}

#[test]
fn a_hosts_recording_becomes_a_page_unless_it_is_damaged() {
    let (folder, level) = (folder(), zaroff::BuiltIn::House.generate(1));
    let scene = zaroff::Scene::new(&level).unwrap();
    let replay = zaroff::Recorder::new(&level, &scene, &Default::default()).unwrap().to_bytes();
    for (bytes, status) in [(&replay[..replay.len() / 2], 1), (&replay[..], 0)] {
        fs::write(folder.0.path().join("own.replay"), bytes).unwrap();
        let output = command(&folder, "play own.replay --html own.html").output().unwrap();
        assert_eq!(output.status.code(), Some(status));
        assert_eq!(String::from_utf8_lossy(&output.stderr).contains("own.replay"), status == 1);
        assert_eq!(folder.0.path().join("own.html").exists(), status == 0);
    }
}
