//! Headless Chromium, driven over its DevTools pipe: JSON messages, each ended by a zero byte.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::{env, thread};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::run::PATIENCE;

const FLAGS: &str = "--headless --remote-debugging-pipe --disable-gpu --disable-quic \
    --no-first-run --disable-background-networking --disable-component-update --disable-sync";

pub struct Browser {
    child: Child,
    messages: Receiver<Value>,
    calls: u64,
    session: Option<Value>,
    /// All that the page has reported.
    pub events: Vec<Value>,
    _profile: TempDir,
}

/// Without Chromium a test is skipped and says so, unless `NACRE_REQUIRE_BROWSER` is set.
fn chromium() -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let found =
        env::split_paths(&path).map(|folder| folder.join("chromium")).find(|it| it.is_file());
    if found.is_none() {
        let missing = "there is no chromium on PATH";
        assert!(env::var_os("NACRE_REQUIRE_BROWSER").is_none(), "{missing}");
        // The harness hides what `eprintln!` prints in a test that passes.
        writeln!(std::io::stderr(), "skipped: {missing}").expect("standard error is open");
    }
    found
}

impl Browser {
    pub fn start() -> Option<Self> {
        let profile = TempDir::new().unwrap();
        let is_root = profile.path().metadata().unwrap().uid() == 0;
        // Chromium reads its commands from descriptor 3, and replies on 4.
        let mut child = Command::new("sh")
            .args(["-c", r#"exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#, "sh"])
            .arg(chromium()?)
            .args(FLAGS.split_whitespace())
            .args(is_root.then_some("--no-sandbox"))
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let replies = BufReader::new(child.stdout.take().unwrap()).split(0).map_while(Result::ok);
        let (sender, messages) = mpsc::channel();
        let mut replies = replies.map_while(|reply| serde_json::from_slice(&reply).ok());
        thread::spawn(move || replies.try_for_each(|reply| sender.send(reply)));

        let mut browser = Self {
            child,
            messages,
            calls: 0,
            session: None,
            events: Vec::new(),
            _profile: profile,
        };
        let tab = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let attach = json!({"targetId": tab["targetId"], "flatten": true});
        browser.session = Some(browser.call("Target.attachToTarget", attach)["sessionId"].take());
        for domain in ["Page", "Runtime", "Log", "Network"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        Some(browser)
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut call = json!({"id": self.calls, "method": method, "params": params});
        if let Some(session) = &self.session {
            call["sessionId"] = session.clone();
        }
        self.child.stdin.as_ref().unwrap().write_all(format!("{call}\0").as_bytes()).unwrap();
        let mut reply = self.wait_for(|message| message["id"] == call["id"]);
        assert!(reply["error"].is_null(), "{call}: {reply}");
        reply["result"].take()
    }

    fn wait_for(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = self.messages.recv_timeout(PATIENCE).expect("Chromium answers");
            if is_wanted(&message) {
                return message;
            }
            self.events.push(message);
        }
    }

    pub fn open(&mut self, page: &Path) {
        self.call("Page.navigate", json!({"url": format!("file://{}", page.display())}));
        while self.eval("location.protocol + document.readyState") != "file:complete" {
            self.wait_for(|event| event["method"] == "Page.loadEventFired");
        }
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        let screen =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", screen);
    }

    pub fn eval(&mut self, script: &str) -> Value {
        let mut reply =
            self.call("Runtime.evaluate", json!({"expression": script, "returnByValue": true}));
        assert!(reply["exceptionDetails"].is_null(), "{script}: {reply}");
        reply["result"]["value"].take()
    }

    /// That expression's value for each element `it` that matches the selector.
    pub fn each(&mut self, selector: &str, value: &str) -> Value {
        self.eval(&format!("[...document.querySelectorAll('{selector}')].map(it => {value})"))
    }

    pub fn text(&mut self, selector: &str) -> String {
        self.each(selector, "it.textContent")[0].as_str().expect(selector).to_owned()
    }

    pub fn press(&mut self, key: &str) {
        for kind in ["keyDown", "keyUp"] {
            self.call("Input.dispatchKeyEvent", json!({"type": kind, "key": key}));
        }
    }

    /// Clicks with the mouse, that fraction of the way across an element.
    pub fn click(&mut self, selector: &str, across: f64) {
        let place = "(it.scrollIntoView({block: 'nearest'}), it.getBoundingClientRect().toJSON())";
        let rectangle =
            self.eval(&format!("(it => {place})(document.querySelector('{selector}'))"));
        let get = |key: &str| rectangle[key].as_f64().unwrap();
        let (x, y) = (get("x") + get("width") * across, get("y") + get("height") / 2.0);
        for (kind, buttons) in [("mousePressed", 1), ("mouseReleased", 0)] {
            let event = json!({"type": kind, "x": x, "y": y, "button": "left", "buttons": buttons, "clickCount": 1});
            self.call("Input.dispatchMouseEvent", event);
        }
    }
}

impl Drop for Browser {
    /// Chromium ends when its pipe closes, which `wait` sees to. One that hangs is killed.
    fn drop(&mut self) {
        if thread::panicking() {
            let _ = self.child.kill();
        }
        let _ = self.child.wait();
    }
}
