//! The referee's program as a child process, and a client for it. The benchmark uses this too.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
};

use reqwest::{Client, RequestBuilder, Response};
use serde_json::{Value, json};

pub fn command(database: &str, flags: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_isoterra-referee"));
    command.args(["--listen", "127.0.0.1:0", "--database", database]).args(flags);
    if !flags.contains(&"--log") {
        command.args(["--log", "error"]);
    }
    command
}

/// It is killed with SIGKILL when it is dropped.
pub struct Process {
    pub child: Child,
    pub api: Api,
}

impl Process {
    pub fn start(database: &str, flags: &[&str]) -> Self {
        Self::of(&mut command(database, flags))
    }

    pub fn of(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let url = line.split_whitespace().last().expect("the server prints its address").to_owned();
        let client = Client::builder().no_proxy().build().unwrap();
        Self { child, api: Api { url, client, headers: Vec::new(), id: Value::Null } }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// A visitor to one server, who may be a player.
#[derive(Clone)]
pub struct Api {
    pub url: String,
    pub client: Client,
    pub headers: Vec<(&'static str, String)>,
    pub id: Value,
}

impl Api {
    pub fn with_header(&self, name: &'static str, value: String) -> Self {
        Self { headers: [self.headers.clone(), vec![(name, value)]].concat(), ..self.clone() }
    }

    /// A POST if it has a body, and otherwise a GET.
    pub fn request(&self, path: &str, body: Option<&Value>) -> RequestBuilder {
        let url = format!("{}api/{path}", self.url);
        let request = body.map_or_else(|| self.client.get(&url), |body| self.client.post(&url).json(body));
        self.headers.iter().fold(request, |request, (name, value)| request.header(*name, value))
    }

    pub async fn call(&self, path: &str, body: Option<&Value>) -> (u16, Value) {
        let response = self.request(path, body).send().await.unwrap();
        (response.status().as_u16(), response.json().await.unwrap())
    }

    async fn succeed(&self, path: &str, body: Option<&Value>) -> Value {
        let (status, reply) = self.call(path, body).await;
        assert_eq!(status, 200, "{path}: {reply}");
        reply
    }

    pub async fn get(&self, path: &str) -> Value {
        self.succeed(path, None).await
    }

    pub async fn post(&self, path: &str, body: Value) -> Value {
        self.succeed(path, Some(&body)).await
    }

    pub async fn new_player(&self, name: &str) -> Self {
        let player = self.post("players", json!({ "name": name })).await;
        let bearer = format!("Bearer {}", player["token"].as_str().unwrap());
        Self { id: player["id"].clone(), ..self.with_header("authorization", bearer) }
    }

    /// `game` is a match's path, such as `matches/7`.
    pub async fn watch(&self, game: &str) -> Events {
        let response = self.request(&format!("{game}/events"), None).send().await.unwrap().error_for_status().unwrap();
        Events { received: format!("{:?}", response.headers()).into(), pending: Vec::new(), response }
    }
}

pub struct Events {
    response: Response,
    /// Every byte so far, with the headers.
    pub received: Vec<u8>,
    pending: Vec<u8>,
}

impl Events {
    /// The next state, or `None` when the stream has ended.
    pub async fn next(&mut self) -> Option<Value> {
        loop {
            while let Some(end) = self.pending.iter().position(|byte| *byte == b'\n') {
                let line: Vec<u8> = self.pending.drain(..=end).collect();
                if let Some(json) = line.strip_prefix(b"data:") {
                    return Some(serde_json::from_slice(json).unwrap());
                }
            }
            let chunk = self.response.chunk().await.ok()??;
            self.received.extend(&chunk);
            self.pending.extend(&chunk);
        }
    }
}
