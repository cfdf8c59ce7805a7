//! The page: the viewer on a canvas, with HTML controls that show its state and send it commands.

mod browser;
mod canvas;
mod commands;
mod search;
mod shell;
mod start;
mod timing;
