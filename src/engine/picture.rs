//! Pictures: cells written as text, with one line for each row and two characters for each cell.

use super::{Cell, PlacedCell};

/// The size that a picture must fit, and what its errors call that area.
pub struct Frame {
    pub name: &'static str,
    pub width: i32,
    pub height: i32,
    /// If true, every row must have `width` cells. Otherwise each must have as many as the first row.
    pub exact: bool,
}

impl Frame {
    /// Returns the number of rows, and the cells in reading order. An error names the row and column.
    pub fn read(&self, picture: &str) -> Result<(i32, Vec<PlacedCell>), String> {
        let lines = picture.trim_start_matches('\u{feff}').split(['\n', '\r']).filter(|line| !line.trim().is_empty());
        let mut rows: Vec<Vec<_>> = Vec::new();
        for (line, y) in lines.zip(1..) {
            if y > self.height {
                return Err(format!("picture row {y}: {} is only {} rows tall", self.name, self.height));
            }
            let width = if self.exact { Some(self.width as usize) } else { rows.first().map(Vec::len) };
            rows.push(self.read_row(line, width).map_err(|(x, why)| error_at(x as i32, y, &why))?);
        }
        let at = |x: i32, y: i32| *rows.get((y - 1) as usize)?.get((x - 1) as usize)?;
        let positions = (1..=rows.len() as i32).flat_map(|y| (1..=self.width).map(move |x| (x, y)));
        let cells: Vec<_> = positions.filter_map(|(x, y)| Some(PlacedCell { x, y, cell: at(x, y)? })).collect();
        for &PlacedCell { x, y, cell } in &cells {
            if let Some((dx, dy, shape)) = cell.shape.partner()
                && at(x + dx, y + dy).is_none_or(|partner: Cell| partner.shape != shape)
            {
                return Err(error_at(
                    x,
                    y,
                    &format!("\"{cell}\" is an unpaired end: it needs a '{}' beside it", shape.mark()),
                ));
            }
        }
        Ok((rows.len() as i32, cells))
    }

    fn read_row(&self, line: &str, width: Option<usize>) -> Result<Vec<Option<Cell>>, (usize, String)> {
        let name = if self.exact || width.is_none() { self.name } else { "the first row" };
        let max_cells = width.unwrap_or(self.width as usize);
        let mut cells = Vec::new();
        for word in line.split_whitespace() {
            let mut characters = word.chars();
            while let Some(letter) = characters.next() {
                if cells.len() == max_cells {
                    return Err((max_cells + 1, format!("the row is too long; {name} is {max_cells} cells wide")));
                }
                let text: String = [letter].into_iter().chain(characters.next()).collect();
                cells.push(Cell::parse(&text).map_err(|why| (cells.len() + 1, why))?);
            }
        }
        if width.is_some() && cells.len() < max_cells {
            return Err((
                cells.len() + 1,
                format!("the row ends after {} cells; {name} is {max_cells} wide", cells.len()),
            ));
        }
        Ok(cells)
    }
}

pub fn error_at(x: i32, y: i32, why: &str) -> String {
    format!("picture row {y}, column {x}: {why}")
}

/// Writes a picture. Rows are separated by a newline, and cells by a space.
pub fn write((width, height): (i32, i32), get: impl Fn(i32, i32) -> Option<Cell>) -> String {
    let mut text = String::with_capacity((3 * width * height) as usize);
    for (x, y) in (1..=height).flat_map(|y| (1..=width).map(move |x| (x, y))) {
        text.push_str(Cell::text(get(x, y)));
        text.push(if x == width { '\n' } else { ' ' });
    }
    text.pop();
    text
}
