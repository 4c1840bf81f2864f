//! The bar for work of a known size. It is drawn on standard error, and only on a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub fn bar(length: u64) -> ProgressBar {
    let style = style("{bar:30} {percent}%, {eta} left  {wide_msg}");
    ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear)
}

pub fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the templates are fixed")
}
