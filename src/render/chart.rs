//! A small line chart, with its least and greatest values as its only scale.

use super::{Argb, LINE_HEIGHT, Rect, Surface, TextStyle, text_width};

/// Draws the values from left to right, between their least and their greatest. The last has a larger dot.
pub fn line_chart(surface: &mut Surface, area: Rect, values: &[f64], decimals: usize, color: Argb) {
    surface.fill_rounded(area, 4, Argb::INK);
    let mut plot = area.inset(6, 5);
    let (least, most) = values.iter().fold((f64::MAX, f64::MIN), |(least, most), &it| (least.min(it), most.max(it)));
    let scale = [most, least].map(|value| format!("{value:.decimals$}"));
    let width = text_width(&scale[0]).max(text_width(&scale[1])) + 4;
    if scale[0] != scale[1] && values.len() > 1 && width < plot.width / 3 {
        for (text, y) in scale.iter().zip([0, area.height - LINE_HEIGHT]) {
            surface.label(text, area.column(3, width).row(y, LINE_HEIGHT), TextStyle::new(Argb::MUTED));
        }
        plot = plot.column(width, plot.width - width);
    }
    let point = |(index, value): (usize, &f64)| {
        let across = if values.len() > 1 { index as f64 / (values.len() - 1) as f64 } else { 1.0 };
        let up = if most > least { (value - least) / (most - least) } else { 0.5 };
        (plot.x + (across * f64::from(plot.width)) as i32, plot.bottom() - (up * f64::from(plot.height)) as i32)
    };
    let points = Vec::from_iter(values.iter().enumerate().map(point));
    for pair in points.windows(2) {
        let ((x, y), (dx, dy)) = (pair[0], (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1));
        let length = dx.abs().max(dy.abs()).max(1);
        for step in 0..length {
            surface.fill(Rect::new(x + dx * step / length, y + dy * step / length, 1, 1), color);
        }
    }
    for (index, &(x, y)) in points.iter().enumerate() {
        let radius = if index + 1 == points.len() { 2 } else { 1 };
        surface.fill(Rect::new(x, y, 1, 1).inset(-radius, -radius), color);
    }
}
