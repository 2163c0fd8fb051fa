//! Makes one parameterized test of those that differ only in their values.

use indexmap::IndexMap;
use itertools::Itertools;

use super::literal::literal;
use super::writer::{Cell, Writer};
use crate::generate::finish::Test;
use crate::generate::sequence::Literal;
use crate::model::Primitive;

const MIN_ROWS: usize = 3;
const MAX_COLUMNS: usize = 5;
const PARAMS: &str = "org.junit.jupiter.params";
const WIDTH: usize = 116;

/// A method's text without its literals, and those.
pub type Shape = (String, Vec<Cell>);

pub struct Group<'a> {
    pub tests: Vec<&'a Test>,
    /// Empty for a single test.
    pub columns: Vec<Column>,
}

pub struct Column {
    role: String,
    /// The places among the method's literals that it fills.
    places: Vec<usize>,
    values: Vec<Literal>,
}

/// In the order of their first tests. A test without a shape stays alone.
pub fn group<'a>(tests: &'a [Test], mut shape_of: impl FnMut(&Test) -> Option<Shape>) -> Vec<Group<'a>> {
    let mut alike = IndexMap::<String, Vec<(usize, Vec<Cell>)>>::new();
    for (index, test) in tests.iter().enumerate() {
        let shape = shape_of(test).filter(|(_, cells)| cells.iter().all(|cell| in_csv(&cell.literal).is_some()));
        let (text, cells) = shape.unwrap_or_else(|| (index.to_string(), Vec::new()));
        alike.entry(text).or_default().push((index, cells));
    }
    let mut groups = Vec::new();
    for rows in alike.into_values() {
        let columns = columns(&rows.iter().map(|(_, cells)| &cells[..]).collect_vec());
        if rows.len() >= MIN_ROWS && (1..=MAX_COLUMNS).contains(&columns.len()) {
            groups.push((rows[0].0, Group { tests: rows.iter().map(|(index, _)| &tests[*index]).collect(), columns }));
        } else {
            groups.extend(
                rows.iter().map(|(index, _)| (*index, Group { tests: vec![&tests[*index]], columns: Vec::new() })),
            );
        }
    }
    groups.into_iter().sorted_by_key(|(index, _)| *index).map(|(_, group)| group).collect()
}

/// Places that hold the same value in every row share a column. What is expected comes last.
fn columns(rows: &[&[Cell]]) -> Vec<Column> {
    let mut columns: Vec<Column> = Vec::new();
    for (place, cell) in rows[0].iter().enumerate() {
        let values = rows.iter().map(|row| row[place].literal.clone()).collect_vec();
        match columns.iter_mut().find(|column| column.values == values) {
            _ if values.iter().all_equal() => {}
            Some(same) => same.places.push(place),
            None => columns.push(Column { role: cell.role.clone(), places: vec![place], values }),
        }
    }
    columns.sort_by_key(|column| column.role == "expected");
    columns
}

/// None for a value that some version of `@CsvSource` would read as another.
fn in_csv(value: &Literal) -> Option<String> {
    let text = match value {
        Literal::Text(text) => text.clone(),
        Literal::Integer(Primitive::Char, code) => char::from_u32(*code as u32)?.to_string(),
        Literal::Integer(Primitive::Boolean, truth) => return Some((*truth != 0).to_string()),
        Literal::Integer(_, number) => return Some(number.to_string()),
        Literal::Real(Primitive::Float, number) => return number.is_finite().then(|| format!("{:?}", *number as f32)),
        Literal::Real(_, number) => return number.is_finite().then(|| format!("{number:?}")),
    };
    let is_bare = !text.is_empty() && text.trim() == text && !text.contains([',', '#']);
    text.chars()
        .all(|one| (' '..='~').contains(&one) && one != '\'')
        .then(|| if is_bare { text } else { format!("'{text}'") })
}

impl Writer<'_, '_> {
    /// Puts parameters in the place of the columns' literals. Returns the annotations and the parameters.
    pub fn table(&mut self, columns: &[Column]) -> (String, Vec<String>) {
        let mut parameters = Vec::new();
        for column in columns {
            let name = self.variables.claim(&column.role);
            self.stand_ins.extend(column.places.iter().map(|place| (*place, name.clone())));
            parameters.push(format!("{} {name}", self.imports.ty(&column.values[0].ty())));
        }
        let (source, key, rows) = match columns {
            [only] => {
                let kind = if let Literal::Integer(kind, _) | Literal::Real(kind, _) = only.values[0] {
                    kind.keyword()
                } else {
                    "string"
                };
                ("ValueSource", format!("{kind}s = "), only.values.clone())
            }
            _ => {
                let row = |at: usize| {
                    Literal::Text(columns.iter().filter_map(|column| in_csv(&column.values[at])).join(", "))
                };
                ("CsvSource", String::new(), (0..columns[0].values.len()).map(row).collect())
            }
        };
        let rows = rows.iter().map(|row| literal(row, false)).collect_vec();
        let opening = format!("@{}({key}{{", self.imports.named(&format!("{PARAMS}.provider.{source}")));
        let line = format!("{opening}{}}})", rows.join(", "));
        let source = if line.len() <= WIDTH && columns.len() == 1 {
            line
        } else {
            format!("{opening}\n    {}\n}})", rows.join(",\n    "))
        };
        (format!("@{}\n{source}", self.imports.named(&format!("{PARAMS}.ParameterizedTest"))), parameters)
    }
}
