//! Headless Chromium, driven over its DevTools pipe.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use super::wait_until;

const OPTIONS: [&str; 7] = [
    "--headless",
    "--no-sandbox",
    "--disable-gpu",
    "--disable-background-networking",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--remote-debugging-pipe",
];

pub struct Chromium {
    process: Child,
    answers: BufReader<ChildStdout>,
    tab: Value,
    calls: u32,
    _profile: TempDir,
}

impl Chromium {
    pub fn start() -> Self {
        let profile = TempDir::new().unwrap();
        let mut command = Command::new("sh");
        command.args(["-c", r#"exec chromium "$@" 3<&0 4>&1 >/dev/null 2>&1"#, "sh"]).args(OPTIONS);
        command
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut process = command.spawn().unwrap();
        let answers = BufReader::new(process.stdout.take().unwrap());
        let mut browser = Self { process, answers, tab: Value::Null, calls: 0, _profile: profile };
        let target = browser.call("Target.createTarget", json!({"url": "about:blank"}))["targetId"].clone();
        browser.tab =
            browser.call("Target.attachToTarget", json!({"targetId": target, "flatten": true}))["sessionId"].clone();
        browser
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut message = json!({"id": self.calls, "method": method, "params": params});
        if !self.tab.is_null() {
            message["sessionId"] = self.tab.clone();
        }
        self.process.stdin.as_mut().unwrap().write_all(format!("{message}\0").as_bytes()).unwrap();
        loop {
            let mut bytes = Vec::new();
            assert!(self.answers.read_until(0, &mut bytes).unwrap() > 0, "Chromium has ended; is it installed?");
            let answer: Value = serde_json::from_slice(&bytes[..bytes.len() - 1]).unwrap();
            if answer["id"] == self.calls {
                return answer["result"].clone();
            }
        }
    }

    pub fn open(&mut self, url: &str) {
        self.call("Page.navigate", json!({"url": url}));
        self.wait_for("document.readyState === 'complete'");
    }

    /// The value of an expression, or the details of what it throws.
    pub fn eval(&mut self, expression: &str) -> Value {
        let answer = self
            .call("Runtime.evaluate", json!({"expression": expression, "awaitPromise": true, "returnByValue": true}));
        answer.get("exceptionDetails").unwrap_or(&answer["result"]["value"]).clone()
    }

    #[track_caller]
    pub fn wait_for(&mut self, condition: &str) {
        wait_until(|| self.eval(&format!("Boolean({condition})")) == true);
    }

    /// Types into the field that has the focus, and presses Enter.
    pub fn enter(&mut self, text: &str) {
        self.wait_for("document.activeElement.tagName === 'INPUT'");
        self.call("Input.insertText", json!({"text": text}));
        self.call(
            "Input.dispatchKeyEvent",
            json!({"type": "keyDown", "key": "Enter", "text": "\r", "windowsVirtualKeyCode": 13}),
        );
    }

    /// Clicks, and waits for the page that this leads to.
    #[track_caller]
    pub fn follow(&mut self, selector: &str) {
        self.wait_for(&format!("document.querySelector(`{selector}`)"));
        self.eval(&format!("window.isOld = true; document.querySelector(`{selector}`).click()"));
        self.wait_for("!window.isOld && document.readyState === 'complete'");
    }

    pub fn fill(&mut self, selector: &str, text: &str) {
        assert_eq!(self.eval(&format!("document.querySelector(`{selector}`).value = {}", json!(text))), text);
    }

    /// The visible text of each element that fits.
    pub fn texts(&mut self, selector: &str) -> Vec<String> {
        let texts = self.eval(&format!("[...document.querySelectorAll(`{selector}`)].map((it) => it.innerText)"));
        serde_json::from_value(texts).unwrap()
    }

    pub fn choose_file(&mut self, selector: &str, file: &std::path::Path) {
        let input =
            self.call("Runtime.evaluate", json!({"expression": format!("document.querySelector('{selector}')")}));
        self.call("DOM.setFileInputFiles", json!({"objectId": input["result"]["objectId"], "files": [file]}));
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        // It ends, with its helpers, when its pipe closes.
        drop(self.process.stdin.take());
        _ = self.process.wait();
    }
}
