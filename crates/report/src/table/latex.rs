//! A table as LaTeX that fits an article's page.

use itertools::join;

use super::Table;

/// The text width of the `article` class, in points.
const PAGE_WIDTH: f64 = 345.0;
/// Twice `\tabcolsep`.
const COLUMN_GAP: f64 = 6.0;
/// A text column that would be wider than this wraps.
const MAX_UNWRAPPED_WIDTH: f64 = 125.0;
const MIN_WRAPPED_WIDTH: f64 = 70.0;

/// A column's entry in the preamble of a `tabular`, and its width in points.
struct Column {
    specifier: String,
    width: f64,
}

impl Table {
    /// Small `tabular`s, which need the `booktabs` package. Columns that do not fit the page go in
    /// a further one below, which repeats the first column.
    pub fn to_latex(&self) -> String {
        let widths = Vec::from_iter(self.lay_out_columns().iter().map(|column| column.width));
        let mut parts = Vec::new();
        let mut start = 1;
        loop {
            let mut total = widths.first().copied().unwrap_or(0.0);
            let fits = |&index: &usize| {
                total += COLUMN_GAP + widths[index];
                total <= PAGE_WIDTH || index == start
            };
            let end = start + (start..widths.len()).take_while(fits).count();
            parts.push(
                self.select_columns(|index| index == 0 || (start..end).contains(&index))
                    .format_tabular(),
            );
            if end >= widths.len() {
                return parts.join("\n\\medskip\n");
            }
            start = end;
        }
    }

    fn lay_out_columns(&self) -> Vec<Column> {
        let lay_out = |(index, is_numeric): (usize, bool)| {
            let texts = || self.rows.iter().map(|row| row[index].text.as_str());
            let heading_width = estimate_max_width(self.headings[index].splitn(2, ' '));
            let width = estimate_max_width(texts()).max(heading_width);
            if is_numeric || width <= MAX_UNWRAPPED_WIDTH {
                return Column { specifier: if is_numeric { "r" } else { "l" }.to_owned(), width };
            }
            let word_width = estimate_max_width(texts().flat_map(str::split_whitespace));
            let width = word_width.max(heading_width).max(MIN_WRAPPED_WIDTH).ceil();
            Column { specifier: format!("p{{{width}pt}}"), width }
        };
        self.find_numeric_columns().into_iter().enumerate().map(lay_out).collect()
    }

    fn format_tabular(&self) -> String {
        let columns = join(self.lay_out_columns().iter().map(|column| &column.specifier), "");
        let mut lines: Vec<Vec<String>> = self.escape_rows(escape_latex).collect();
        // Stacked headings keep a wide table within the page.
        for heading in lines[0].iter_mut().filter(|heading| heading.contains(' ')) {
            *heading = format!(r"\shortstack[r]{{{}}}", heading.replacen(' ', r"\\", 1));
        }
        let mut lines = lines.iter().map(|cells| format!("{} \\\\\n", cells.join(" & ")));
        let headings = lines.next().unwrap_or_default();
        let body: String = lines.collect();
        format!(
            "{{\\noindent\\footnotesize\\setlength{{\\tabcolsep}}{{3pt}}%\n\\begin{{tabular}}{{@{{}}{columns}@{{}}}}\n\\toprule\n{headings}\\midrule\n{body}\\bottomrule\n\\end{{tabular}}}}\n"
        )
    }
}

/// A slight overestimate of the widest of `texts` in Computer Modern at `\footnotesize`, in points.
fn estimate_max_width<'a>(texts: impl Iterator<Item = &'a str>) -> f64 {
    let estimate = |c: char| match c {
        ',' | '.' | ' ' | '-' | 'i' | 'l' | 'j' | 'f' => 2.9,
        't' | 'r' | 's' | '(' | ')' => 3.4,
        'm' | 'w' => 7.1,
        '0'..='9' | 'a' | 'c' | 'e' | 'g' | 'o' => 4.26,
        'a'..='z' => 4.75,
        _ => 7.2,
    };
    texts.map(|text| text.chars().map(estimate).sum()).fold(0.0, f64::max)
}

fn escape_latex(text: &str) -> String {
    let escape = |c: char| match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        // After the `\\` that ends a row, these would be read as its options.
        '[' | ']' | '*' => format!("{{{c}}}"),
        '\\' => r"\textbackslash{}".to_owned(),
        '^' => r"\textasciicircum{}".to_owned(),
        '~' => r"\textasciitilde{}".to_owned(),
        '<' => r"\textless{}".to_owned(),
        '>' => r"\textgreater{}".to_owned(),
        '|' => r"\textbar{}".to_owned(),
        'µ' => r"$\mu$".to_owned(),
        '×' => r"$\times$".to_owned(),
        _ => c.to_string(),
    };
    text.chars().map(escape).collect()
}
