//! The HTTP server. It serves only the page's files, which are part of the program, and the socket.

use std::io;
use std::net::TcpListener;
use std::sync::Arc;

use axum::Router;
use axum::extract::{FromRequest, Request, State, WebSocketUpgrade};
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use axum::serve::ListenerExt;
use include_dir::{Dir, include_dir};

use super::access::Access;
use super::socket;
use nacre::messages::{MAX_MESSAGE_BYTES, Options};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/web/page");

const HEADERS: [(&str, &str); 5] = [
    ("cache-control", "no-store"),
    ("content-security-policy", "frame-ancestors 'none'"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "no-referrer"),
    ("x-content-type-options", "nosniff"),
];
const REFUSAL: &str = "Open the address that `nacre board` printed.";
/// A copied link holds no token. A browser in which the board has been open adds it from its storage.
const ADD_TOKEN: &str = "<script>const path = localStorage.getItem('nacre.path');
if (path) location.replace(path + location.hash)</script>";

struct Site {
    access: Access,
    options: Options,
}

pub fn serve(listener: TcpListener, access: Access, options: Options) -> io::Result<()> {
    let site = Arc::new(Site { access, options });
    let answer = async |site, request| (HEADERS, respond(site, request).await);
    let router = Router::new().fallback(answer).with_state(site);
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        // Replies are small, and a person is waiting for each.
        let listener = tokio::net::TcpListener::from_std(listener)?;
        axum::serve(listener.tap_io(|stream| drop(stream.set_nodelay(true))), router).await
    })
}

async fn respond(State(site): State<Arc<Site>>, request: Request) -> Response {
    let (path, headers) = (request.uri().path(), request.headers());
    let refusal = (StatusCode::FORBIDDEN, REFUSAL);
    if !site.access.is_own_site(headers) {
        return refusal.into_response();
    }
    // The user pasted the address; no other site sent the browser here.
    let is_pasted = headers.get("sec-fetch-site").is_some_and(|site| site == "none");
    match site.access.after_token(path) {
        None if path == "/" && is_pasted => {
            (refusal.0, Html(format!("<!doctype html>{REFUSAL}{ADD_TOKEN}"))).into_response()
        }
        Some("socket") if headers.contains_key(header::ORIGIN) => upgrade(site, request).await,
        None | Some("socket") => refusal.into_response(),
        Some("") => file("index.html"),
        Some(name) => file(name),
    }
}

async fn upgrade(site: Arc<Site>, request: Request) -> Response {
    match WebSocketUpgrade::from_request(request, &()).await {
        Ok(upgrade) => upgrade
            .max_message_size(MAX_MESSAGE_BYTES)
            .max_frame_size(MAX_MESSAGE_BYTES)
            .on_upgrade(move |stream| socket::converse(stream, site.options.clone())),
        Err(rejection) => rejection.into_response(),
    }
}

fn file(name: &str) -> Response {
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css",
        Some("js") => "text/javascript",
        Some("svg") => "image/svg+xml",
        _ => "text/plain",
    };
    match PAGE.get_file(name) {
        Some(file) => ([(header::CONTENT_TYPE, kind)], file.contents()).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}
