use crate::engine::standard_picture::BoardSize;

#[test]
fn cells_are_as_large_as_fit() {
    for (columns, rows, seats, cell) in [
        (8, 16, 1, 16),
        (8, 16, 4, 16),
        (10, 20, 1, 12),
        (10, 18, 2, 14),
        (10, 24, 1, 10),
        (12, 16, 4, 10),
        (16, 32, 1, 8),
    ] {
        let size = BoardSize { columns, rows, tiles: false, picture: false, halves_cells: false };
        assert_eq!(size.place(0, seats).cell, cell, "{columns} by {rows}, for {seats}");
    }
}
