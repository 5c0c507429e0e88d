//! What one line could be, judged by itself.

use std::borrow::Cow;

use unicode_width::UnicodeWidthChar;

use super::pieces::{Piece, for_each_piece};
use crate::text::typed::excerpt;

/// The size of the smallest board with more than one queen.
pub const MIN_WIDTH: usize = 4;

/// This many numbers in a row are taken for a list, so that one that lacks a queen is seen.
const MIN_RUN: usize = MIN_WIDTH - 1;

pub type Pair = [i64; 2];

#[derive(Debug, PartialEq)]
pub enum Row {
    /// An empty line or a rule.
    Gap,
    /// A caption, a prompt or the like.
    Text,
    /// The squares of a row of a grid, unless it turns out to be a caption.
    Marks(Vec<char>),
    /// Whole numbers: a board, a row of a grid, a ruler or a total.
    Numbers(Vec<i64>),
    /// One run of digits, which could be any of those too.
    Digits(Vec<i64>),
    /// A list of coordinates, which may have taken several lines.
    Pairs(Vec<Pair>),
    Garbled(String),
    Unclosed,
}

impl Row {
    /// This row as the squares of a grid, with or without a row number in front.
    pub fn squares(&self, numbered: bool) -> Option<Vec<char>> {
        let digit = |&value: &i64| char::from_digit(u32::try_from(value).ok()?, 10);
        match self {
            Self::Marks(marks) => {
                Some(marks.iter().copied().skip_while(|c| numbered && c.is_ascii_digit()).collect())
            }
            Self::Numbers(values) | Self::Digits(values) => {
                values.iter().skip(usize::from(numbered)).map(digit).collect()
            }
            _ => None,
        }
    }
}

/// Calls `emit` with each row and the number of its line.
pub fn for_each_row(text: &str, mut emit: impl FnMut(usize, Row)) {
    let mut list: Option<PairList> = None;
    for_each_piece(text, |line, piece| {
        let (row, ends_list) = match piece {
            Piece::Text(text) => match several_boards(text) {
                Some(rows) if list.is_none() => {
                    return rows.into_iter().for_each(|row| emit(line, row));
                }
                _ => (classify(text), false),
            },
            Piece::End => (Row::Gap, true),
            Piece::Unclosed => (Row::Unclosed, true),
        };
        match (&mut list, &row) {
            (Some(_), Row::Gap) if !ends_list => return,
            (Some(list), Row::Pairs(pairs)) if list.goes_on_with(pairs[0]) => {
                return list.extend(pairs);
            }
            _ => {}
        }
        if let Some(list) = list.take() {
            emit(list.line, Row::Pairs(list.pairs));
        }
        match row {
            Row::Pairs(pairs) => {
                list.insert(PairList { line, pairs: Vec::new(), rising: [true; 2] }).extend(&pairs)
            }
            row => emit(line, row),
        }
    });
    if let Some(list) = list {
        emit(list.line, Row::Pairs(list.pairs));
    }
}

/// Coordinates go on over a line's end as long as their rows, or their columns, keep rising.
struct PairList {
    line: usize,
    pairs: Vec<Pair>,
    rising: [bool; 2],
}

impl PairList {
    fn rising_with(&self, next: Pair) -> [bool; 2] {
        [0, 1].map(|i| self.rising[i] && self.pairs.last().is_none_or(|last| next[i] > last[i]))
    }

    fn goes_on_with(&self, next: Pair) -> bool {
        self.rising_with(next).contains(&true)
    }

    fn extend(&mut self, pairs: &[Pair]) {
        for &pair in pairs {
            self.rising = self.rising_with(pair);
            self.pairs.push(pair);
        }
    }
}

fn classify(line: &str) -> Row {
    let line = line.trim();
    if line.is_empty() || is_rule(line) {
        return Row::Gap;
    }
    // A caption or an unanswered prompt may share the line.
    let has_arrow = line.contains("->") || line.contains('→');
    let line: Cow<str> =
        if has_arrow { line.replace("->", " ").replace('→', " ").into() } else { line.into() };
    let tail = line
        .rsplit([':', '?', '>', '='])
        .next()
        .map(str::trim)
        .filter(|tail| !tail.is_empty())
        .unwrap_or(&line);
    if let Some(pairs) = bracketed_pairs(&line).or_else(|| bare_pairs(tail)) {
        return Row::Pairs(pairs);
    }
    let undecoded_caption = || {
        tail.rsplit_once(char::REPLACEMENT_CHARACTER)
            .filter(|(_, rest)| rest.len() >= MIN_WIDTH)
            .and_then(|(_, rest)| marks(rest))
    };
    if digits(tail).is_some() && is_labelled_otherwise(line.strip_suffix(tail).unwrap_or_default())
    {
        return Row::Text;
    }
    let has_digits = tail.contains(|c: char| c.is_ascii_digit());
    has_digits
        .then(|| numbers(tail))
        .flatten()
        .or_else(|| marks(tail))
        .or_else(undecoded_caption)
        .unwrap_or(Row::Text)
}

fn is_box_drawing(c: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&c)
}

fn is_rule(line: &str) -> bool {
    let drawn = line.chars().all(|c| "-=+ ".contains(c) || is_box_drawing(c));
    drawn
        && ["---", "==", "──", "━━", "══", "─┼", "─┬", "─┴"]
            .iter()
            .any(|stroke| line.contains(stroke))
}

/// A whole number. One too long to hold is as far off the board as any.
fn integer(token: &str) -> Option<i64> {
    // Python prints the numbers of a float array so.
    let token = token.strip_suffix(".0").unwrap_or(token);
    let digits = token.strip_prefix('-').unwrap_or(token);
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
        .then(|| token.parse().unwrap_or(i64::MAX))
}

fn pair(text: &str) -> Option<Pair> {
    let (row, col) = text.split_once(',').or_else(|| text.trim().split_once(' '))?;
    Some([integer(row.trim())?, integer(col.trim())?])
}

/// `(1,2)(2,4)` with anything around them.
fn bracketed_pairs(line: &str) -> Option<Vec<Pair>> {
    let pairs: Vec<Pair> =
        line.split('(').skip(1).filter_map(|rest| pair(rest.split_once(')')?.0)).collect();
    (!pairs.is_empty()).then_some(pairs)
}

/// Nothing but `1,2 2,4`. One alone could be a total such as `14,200`.
fn bare_pairs(text: &str) -> Option<Vec<Pair>> {
    text.split_whitespace().map(pair).collect::<Option<Vec<_>>>().filter(|pairs| pairs.len() > 1)
}

/// A student's number or a time can look just like a board.
fn is_labelled_otherwise(caption: &str) -> bool {
    let labels =
        ["学号", "班级", "日期", "时间", "用时", "耗时", "time", "date", "student", "elapsed"];
    let caption = caption.to_lowercase();
    labels.iter().any(|label| caption.contains(label))
}

fn digits(text: &str) -> Option<Row> {
    let values = || text.bytes().map(|byte| i64::from(byte - b'0')).collect();
    (!text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()))
        .then(|| Row::Digits(values()))
}

fn tokens(text: &str, hyphenated: bool) -> impl Iterator<Item = &str> {
    let separates = move |c: char| {
        c.is_whitespace() || ",;|\"'".contains(c) || is_box_drawing(c) || (hyphenated && c == '-')
    };
    // Chinese needs no space before a number, so each of its characters ends a token.
    let ends = |c: char| !c.is_ascii() || c == ':';
    text.split(separates)
        .flat_map(move |token| token.split_inclusive(ends))
        .filter(|token| !token.is_empty())
}

/// The lists of a line that holds more than one: runs of digits, or numbers with words between.
fn several_boards(line: &str) -> Option<Vec<Row>> {
    if line.bytes().filter(u8::is_ascii_digit).nth(2 * MIN_RUN).is_none() || line.contains('(') {
        return None;
    }
    let (mut runs, mut in_run, mut long, mut short) = (0, 0, 0, 0);
    for token in tokens(line, false) {
        in_run = if integer(token).is_some() { in_run + 1 } else { 0 };
        runs += usize::from(in_run == MIN_RUN);
        long += usize::from(in_run > 0 && token.len() >= MIN_WIDTH);
        short += usize::from(in_run > 0 && token.len() < MIN_WIDTH);
    }
    // One huge board has long numbers too, but 999 short ones among them.
    if long > 1 && short <= long && short < 999 {
        return Some(
            tokens(line, false)
                .filter(|token| token.len() >= MIN_WIDTH)
                .filter_map(digits)
                .collect(),
        );
    }
    // In `0 0 0 Q 0 0 0 0` the runs are empty squares.
    (runs > 1 && line.contains(['2', '3'])).then(|| {
        let values: Vec<Option<i64>> = tokens(line, false).map(integer).collect();
        let runs = values.split(Option::is_none).filter(|run| run.len() >= MIN_RUN);
        runs.map(|run| Row::Numbers(run.iter().flatten().copied().collect())).collect()
    })
}

fn numbers(text: &str) -> Option<Row> {
    let text = text.trim_start_matches(['(', '{']).trim_end_matches([')', '}', '.', ',', ';']);
    let bare = text.trim_matches(['"', '\'']);
    let is_serial =
        |word: &str| word.len() <= 4 && integer(word.trim_end_matches(['.', ',', ')'])).is_some();
    let after_serial = bare
        .split_once([' ', '\t'])
        .filter(|(serial, rest)| is_serial(serial) && rest.trim().len() >= MIN_RUN);
    if let Some(row) = digits(bare).or_else(|| digits(after_serial?.1.trim())) {
        return Some(row);
    }
    // Hyphens between small numbers separate them. A date has a year among its numbers.
    let hyphenated = text.matches('-').nth(1).is_some()
        && text.split('-').all(|part| (1..=2).contains(&part.len()));
    let (mut longest, mut run, mut integers, mut others) = (Vec::new(), Vec::new(), 0, 0);
    for token in tokens(text, hyphenated).map(integer).chain([None]) {
        match token {
            Some(value) => run.push(value),
            None => {
                (integers, others) = (integers + run.len(), others + 1);
                longest = std::cmp::max_by_key(longest, std::mem::take(&mut run), Vec::len);
            }
        }
    }
    // The chained end is no token.
    let others = others - 1;
    if others > 0 && marks(text).is_some() {
        None
    } else if text.starts_with('#') && is_ruler(&longest) {
        Some(Row::Text)
    } else if (others == 0 && integers > 1) || longest.len() >= MIN_RUN {
        Some(Row::Numbers(
            longest.split_off(usize::from(has_serial_set_apart(text) && others == 0)),
        ))
    } else {
        (integers >= 3 && integers > 2 * others).then(|| Row::Garbled(excerpt(text, 40)))
    }
}

/// ` 1      1 5 8 6 3 7 2 4`: a first number much further from the rest than they are apart.
fn has_serial_set_apart(text: &str) -> bool {
    let width = |gap: &str| gap.len() + 3 * gap.matches('\t').count();
    let mut gaps =
        text.split(|c: char| c.is_ascii_digit()).filter(|gap| !gap.is_empty()).map(width);
    matches!((gaps.next(), gaps.max()), (Some(first), Some(widest)) if first >= widest + 2 && first > 2 * widest)
}

/// 1, 2, 3 and so on, or the same from 0, or their last digits.
pub fn is_ruler(values: &[i64]) -> bool {
    [0, 1].iter().any(|&first| {
        (first..).zip(values).all(|(expected, &value)| value == expected || value == expected % 10)
    })
}

/// A row of at most three different marks: empty, queen, and one that may be a mistake.
fn marks(text: &str) -> Option<Row> {
    let is_wall = |c: char| c == '|' || is_box_drawing(c);
    let visible = |c: &char| {
        c.width().is_some_and(|width| width > 0)
            && !c.is_whitespace()
            && !",;\"'".contains(*c)
            && !is_wall(*c)
    };
    let all_as_long = |len: usize| text.split_whitespace().all(|word| word.chars().count() == len);
    let first_len = text.split_whitespace().next()?.chars().count();
    let marks: Vec<char> =
        if text.ends_with(is_wall) && text.matches(is_wall).nth(MIN_WIDTH).is_some() {
            // Between walls a square may be blank. What stands before the first is a row number.
            let mut cells = text
                .split_terminator(is_wall)
                .skip(1)
                .map(|cell| cell.chars().filter(visible).collect::<Vec<_>>());
            cells.try_fold(Vec::new(), |mut marks, cell| {
                marks.push(cell.first().copied().unwrap_or(' '));
                (cell.len() <= 1).then_some(marks)
            })?
        } else if first_len == 2
            && all_as_long(2)
            && text.split_whitespace().nth(MIN_WIDTH - 1).is_some()
        {
            // Marks are sometimes doubled to make the squares square.
            text.split_whitespace().filter_map(|word| word.chars().find(visible)).collect()
        } else {
            text.chars().filter(visible).collect()
        };
    let marks: Vec<char> = marks.iter().map(char::to_ascii_uppercase).collect();
    let mut different = Vec::new();
    for &mark in marks.iter().skip_while(|c| c.is_ascii_digit()) {
        if !different.contains(&mark) {
            different.push(mark);
        }
        if different.len() > 3 || mark == char::REPLACEMENT_CHARACTER {
            return None;
        }
    }
    // Three different marks with digits among them are more likely numbers gone wrong.
    let digits = marks.iter().filter(|c| matches!(c, '2'..='9')).count();
    (!marks.is_empty() && (digits < 2 || !marks.last()?.is_ascii_digit()))
        .then_some(Row::Marks(marks))
}
