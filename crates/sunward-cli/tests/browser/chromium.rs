//! Driving headless Chromium over its DevTools pipe.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;

const PATIENCE: Duration = Duration::from_secs(60);
const FLAGS: [&str; 10] = [
    "--headless",
    "--remote-debugging-pipe",
    "--window-size=1400,1000",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
];

/// The program that `CHROMIUM` names, or one on the path.
pub fn find() -> Option<PathBuf> {
    std::env::var_os("CHROMIUM").filter(|it| !it.is_empty()).map(PathBuf::from).or_else(|| {
        let folders = Vec::from_iter(std::env::split_paths(&std::env::var_os("PATH")?));
        let names = ["chromium", "chromium-browser", "google-chrome"].into_iter();
        names.flat_map(|name| folders.iter().map(move |folder| folder.join(name))).find(|path| path.is_file())
    })
}

pub struct Browser {
    process: Child,
    messages: Receiver<Value>,
    session: Value,
    sent: u64,
    /// The page's errors, console messages, dialogs and requests.
    pub complaints: Vec<Value>,
    pub folder: TempDir,
}

impl Browser {
    pub fn start(program: &Path) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let is_root = folder.path().metadata().unwrap().uid() == 0;
        // Chromium talks on descriptors 3 and 4, which a shell can set up.
        let mut process = Command::new("sh")
            .args(["-c", r#"exec "$0" "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#])
            .arg(program)
            .args(FLAGS)
            .args(is_root.then_some("--no-sandbox"))
            .arg(format!("--user-data-dir={}", folder.path().join("profile").display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let ((sender, messages), output) = (channel(), BufReader::new(process.stdout.take().unwrap()));
        std::thread::spawn(move || {
            output
                .split(0)
                .map_while(Result::ok)
                .try_for_each(|it| sender.send(serde_json::from_slice(&it).unwrap()))
        });
        let mut browser =
            Self { process, messages, session: Value::Null, sent: 0, complaints: Vec::new(), folder };
        let target = browser.call("Target.createTarget", json!({ "url": "about:blank" }))["targetId"].take();
        browser.session = browser
            .call("Target.attachToTarget", json!({ "targetId": target, "flatten": true }))["sessionId"]
            .take();
        for domain in ["Page", "Runtime", "Log", "Network"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser
    }

    fn call(&mut self, method: &str, parameters: Value) -> Value {
        self.sent += 1;
        let mut request = json!({ "id": self.sent, "method": method, "params": parameters });
        if !self.session.is_null() {
            request["sessionId"] = self.session.clone();
        }
        write!(self.process.stdin.as_mut().unwrap(), "{request}\0").unwrap();
        loop {
            let mut message = self.messages.recv_timeout(PATIENCE).expect("Chromium should answer");
            if message["id"] == self.sent {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].take();
            }
            let details = &message["params"];
            let is_complaint = match message["method"].as_str().unwrap_or_default() {
                "Network.requestWillBeSent" => {
                    let url = details["request"]["url"].as_str().unwrap();
                    !(url.starts_with("data:") || (url.starts_with("file:") && details["type"] == "Document"))
                }
                "Runtime.exceptionThrown" | "Runtime.consoleAPICalled" | "Log.entryAdded" => true,
                other => other == "Page.javascriptDialogOpening",
            };
            self.complaints.extend(is_complaint.then_some(message));
        }
    }

    pub fn open(&mut self, name: &str) {
        self.call(
            "Page.navigate",
            json!({ "url": format!("file://{}", self.folder.path().join(name).display()) }),
        );
        self.wait_until(&format!("location.href.endsWith('{name}') && document.readyState === 'complete'"));
    }

    pub fn evaluate(&mut self, script: &str) -> Value {
        let parameters = json!({ "expression": script, "returnByValue": true, "awaitPromise": true });
        let mut answer = self.call("Runtime.evaluate", parameters);
        assert!(answer["exceptionDetails"].is_null(), "{script}: {answer}");
        answer["result"]["value"].take()
    }

    pub fn wait_until(&mut self, condition: &str) {
        let began = Instant::now();
        while self.evaluate(condition) != true {
            assert!(began.elapsed() < PATIENCE, "{condition} never held");
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    /// The text of each element that the selector matches, as it is shown.
    pub fn texts(&mut self, selector: &str) -> Vec<String> {
        let script = format!(
            "[...document.querySelectorAll('{selector}')].map((it) => it.innerText ?? it.textContent)"
        );
        serde_json::from_value(self.evaluate(&script)).unwrap()
    }

    pub fn press(&mut self, key: &str) {
        for kind in ["keyDown", "keyUp"] {
            self.call("Input.dispatchKeyEvent", json!({ "type": kind, "key": key }));
        }
    }

    /// Moves the pointer to these shares of an element's width and height.
    pub fn point(&mut self, selector: &str, shares: [f64; 2]) {
        self.mouse("mouseMoved", selector, shares);
    }

    pub fn click(&mut self, selector: &str) {
        ["mousePressed", "mouseReleased"].into_iter().for_each(|kind| self.mouse(kind, selector, [0.5; 2]));
    }

    fn mouse(&mut self, kind: &str, selector: &str, [across, down]: [f64; 2]) {
        let area =
            self.evaluate(&format!("document.querySelector('{selector}').getBoundingClientRect().toJSON()"));
        let [x, y, width, height] = ["x", "y", "width", "height"].map(|key| area[key].as_f64().unwrap());
        let button = if kind == "mouseMoved" { "none" } else { "left" };
        let event = json!({ "type": kind, "x": x + across * width, "y": y + down * height, "button": button, "clickCount": 1 });
        self.call("Input.dispatchMouseEvent", event);
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // A closed pipe tells Chromium to leave, with its helpers.
        drop(self.process.stdin.take());
        let began = Instant::now();
        while matches!(self.process.try_wait(), Ok(None)) && began.elapsed() < Duration::from_secs(5) {
            std::thread::sleep(Duration::from_millis(20));
        }
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
