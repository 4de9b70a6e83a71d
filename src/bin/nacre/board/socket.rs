//! One WebSocket, and the thread on which its session answers.

use std::sync::mpsc;
use std::thread;

use axum::extract::ws::{Message, Utf8Bytes, WebSocket};

use nacre::engine::Control;
use nacre::messages::{Options, Session};

/// As much as the main thread has.
const STACK_BYTES: usize = 8 << 20;

/// The page sends one message at a time, or `stop`. The search ends with the socket, and the socket
/// with a session that panics, which is how the page learns of it.
pub async fn converse(mut socket: WebSocket, options: Options) {
    let (ask, questions) = mpsc::sync_channel::<(Utf8Bytes, Control)>(1);
    let (reply, mut replies) = tokio::sync::mpsc::unbounded_channel();
    let answer_all = move || {
        let mut session = Session::new(options);
        for (message, control) in questions {
            session.answer(&message, &control, &|text| drop(reply.send(text)));
        }
    };
    if thread::Builder::new().stack_size(STACK_BYTES).spawn(answer_all).is_err() {
        return;
    }
    let mut control = Control::new();
    loop {
        let goes_on = tokio::select! {
            message = socket.recv() => match message {
                Some(Ok(Message::Text(text))) => {
                    std::mem::take(&mut control).stop();
                    text == "stop" || ask.try_send((text, control.clone())).is_ok()
                }
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => true,
                _ => false,
            },
            text = replies.recv() => match text {
                Some(text) => socket.send(Message::text(text)).await.is_ok(),
                None => false,
            },
        };
        if !goes_on {
            return control.stop();
        }
    }
}
