//! Draws a benchmark's results for the README.

const COLOURS: [&str; 3] = ["#1f6feb", "#d98a00", "#8c959f"];
const WIDTH: usize = 760;
const BAR: usize = 9;
const GROUP: usize = 3 * BAR + 11;
/// Where the bars start.
const LEFT: usize = 130;
const TOP: usize = 66;

/// An SVG with one horizontal bar for each of three rivals in each row. A value is a speed-up.
pub fn bars(title: &str, rivals: [&str; 3], rows: &[(&str, [f64; 3])]) -> String {
    let values = rows.iter().flat_map(|&(_, values)| values);
    let scale = (WIDTH - LEFT - 50) as f64 / values.fold(1.0, f64::max);
    let height = TOP + GROUP * rows.len();
    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" font-family="sans-serif" font-size="13">"#
        ),
        // A background of its own keeps the text readable on a dark page.
        format!(r#"<rect width="{WIDTH}" height="{height}" fill="white"/>"#),
        format!(r#"<text x="12" y="22" font-size="15" font-weight="bold">{title}</text>"#),
    ];
    for (index, (rival, colour)) in rivals.iter().zip(COLOURS).enumerate() {
        let x = LEFT + 170 * index;
        parts.push(format!(
            r#"<rect x="{x}" y="37" width="12" height="12" fill="{colour}"/><text x="{}" y="48">{rival}</text>"#,
            x + 18
        ));
    }
    for (row, (name, values)) in rows.iter().enumerate() {
        let top = TOP + GROUP * row;
        parts.push(format!(
            r#"<text x="{}" y="{}" text-anchor="end">{name}</text>"#,
            LEFT - 8,
            top + 2 * BAR
        ));
        for (index, (value, colour)) in values.iter().zip(COLOURS).enumerate() {
            let (y, length) = (top + BAR * index, value * scale);
            parts.push(format!(
                r#"<rect x="{LEFT}" y="{y}" width="{length:.1}" height="{}" fill="{colour}"/><text x="{:.1}" y="{}" font-size="9">{value:.1}x</text>"#,
                BAR - 1,
                LEFT as f64 + length + 4.0,
                y + BAR - 1
            ));
        }
    }
    parts.join("\n") + "\n</svg>\n"
}
