//! Bottles as text: a line a row, two characters a cell.

use std::fmt;

use super::Bottle;
use crate::engine::{Cell, Rules};

impl Bottle {
    /// Reads a picture of the bottle's bottom rows. An error names the row and column, counted in the picture.
    pub fn from_picture(picture: &str, rules: &Rules) -> Result<Bottle, String> {
        let lines = picture.trim_start_matches('\u{feff}').split(['\n', '\r']).filter(|line| !line.trim().is_empty());
        let mut rows = Vec::new();
        for (line, row) in lines.zip(1..) {
            if row > rules.height {
                return Err(format!("picture row {row}: the bottle is only {} rows tall", rules.height));
            }
            rows.push(read_row(line, rules.width as usize).map_err(|(column, why)| fault(row, column, &why))?);
        }
        let mut bottle = Bottle::new(rules);
        let above = rules.height - rows.len() as i32;
        let at = |column: i32, row: i32| *rows.get(row as usize)?.get(column as usize)?;
        for (row, column) in (0..rows.len() as i32).flat_map(|row| (0..rules.width).map(move |column| (row, column))) {
            let Some(cell) = at(column, row) else { continue };
            if let Some((dx, dy, shape)) = cell.shape.partner()
                && at(column + dx, row + dy).is_none_or(|partner: Cell| partner.shape != shape)
            {
                let why = format!("\"{cell}\" is an unpaired end: it needs a '{}' beside it", shape.mark());
                return Err(fault(row + 1, column as usize + 1, &why));
            }
            bottle.set(column + 1, above + row + 1, Some(cell));
        }
        Ok(bottle)
    }

    /// One row as in a picture.
    pub fn picture_row(&self, y: i32) -> String {
        let cells = (1..=self.width()).map(|x| Cell::text(self.get(x, y)));
        cells.collect::<Vec<_>>().join(" ")
    }
}

fn fault(row: i32, column: usize, why: &str) -> String {
    format!("picture row {row}, column {column}: {why}")
}

fn read_row(line: &str, width: usize) -> Result<Vec<Option<Cell>>, (usize, String)> {
    let mut cells = Vec::new();
    for word in line.split_whitespace() {
        let mut characters = word.chars();
        while let Some(letter) = characters.next() {
            if cells.len() == width {
                return Err((width + 1, format!("the row is too long; the bottle is {width} cells wide")));
            }
            let text: String = [letter].into_iter().chain(characters.next()).collect();
            cells.push(Cell::parse(&text).map_err(|why| (cells.len() + 1, why))?);
        }
    }
    if cells.len() < width {
        return Err((cells.len() + 1, format!("the row ends after {} cells; the bottle is {width} wide", cells.len())));
    }
    Ok(cells)
}

impl fmt::Display for Bottle {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let rows: Vec<_> = (1..=self.height()).map(|y| self.picture_row(y)).collect();
        formatter.write_str(&rows.join("\n"))
    }
}
