//! Accepts connections, and closes those that have gone silent.

use std::time::Duration;

use axum::{Router, extract::ConnectInfo, serve::Listener};
use hyper::{
    Request,
    body::Incoming,
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    server::graceful::GracefulShutdown,
    service::TowerToHyperService,
};
use tokio::net::TcpListener;
use tokio_io_timeout::TimeoutStream;
use tokio_util::sync::CancellationToken;

/// Serves until `stopping`, and then finishes the requests in hand. A connection ends if it takes longer than
/// `silence` over a request's head, or to make room for more of a reply.
pub async fn serve(mut listener: TcpListener, router: Router, silence: Duration, stopping: CancellationToken) {
    let (open, mut builder) = (GracefulShutdown::new(), http1::Builder::new());
    builder.timer(TokioTimer::new()).header_read_timeout(silence);
    while let Some((socket, peer)) = stopping.run_until_cancelled(Listener::accept(&mut listener)).await {
        let mut stream = TimeoutStream::new(socket);
        stream.set_write_timeout(Some(silence));
        let routes = TowerToHyperService::new(router.clone());
        let service = service_fn(move |mut request: Request<Incoming>| {
            request.extensions_mut().insert(ConnectInfo(peer));
            routes.call(request)
        });
        tokio::spawn(open.watch(builder.serve_connection(TokioIo::new(Box::pin(stream)), service)));
    }
    drop(listener);
    open.shutdown().await;
}
