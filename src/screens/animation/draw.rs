//! Lays the animation's panes out in whatever window there is.
//!
//! Panes are placed in order of importance, each at the highest free spot. One that finds
//! no spot is dropped. The board is as large as it can be without pushing a pane out.

use ratatui::layout::Rect;

use super::panes::{Moment, STACK_WIDTH};
use super::{Animation, SPEEDS, code};
use crate::board::Axis;
use crate::teach::{Algorithm, Position, Step};
use crate::view::board::BoardView;
use crate::view::canvas::{Canvas, extent, part};
use crate::view::look::Role;
use crate::view::steps::algorithm_name;
use crate::view::styled::{Styled, widest};

/// Lines kept for the sentence, and for it with the header and the footer.
const SENTENCE: usize = 2;
const CHROME: usize = SENTENCE + 2;
const CODE_WIDTH: usize = 57;
const CODE_HEIGHT: usize = 8;
/// The least height at which the stack and the tree are worth showing.
const MIN_HEIGHT: usize = 5;

impl Animation {
    pub(super) fn draw_panes(&self, canvas: &mut Canvas, area: Rect) {
        let (telling, timeline) = (self.telling, &self.timeline);
        let moment = Moment {
            algorithm: timeline.algorithm,
            step: timeline.latest(),
            position: timeline.position(),
            telling,
        };
        let (width, height) = extent(area);
        let small = BoardView::new(telling.size, Some(telling.base));
        if width < small.width() || height + 1 < small.height() + CHROME {
            let message = telling.lang.window_too_small(small.width(), small.height() + CHROME);
            return canvas.lines(area, &Styled::prose(message, Role::Plain).wrapped(width));
        }
        canvas.lines(area, &[self.header(width)]);

        let code = code::pane(moment.algorithm, moment.step, &telling);
        let margin = usize::from(canvas.area().height > 30);
        let room = part(area, (0, 1 + margin), (width, height - 1 - margin - SENTENCE));
        let roomy = small
            .scales(canvas.area().height)
            .flat_map(|board| [1, 0].map(|slack| Layout::new(room, board, slack, &moment, &code)));
        let layout = roomy
            .into_iter()
            .find(|layout| layout.complete)
            .unwrap_or_else(|| Layout::new(room, small, 0, &moment, &code));
        for (area, lines) in &layout.panes {
            canvas.lines(*area, lines);
        }

        let role = match moment.step {
            Some(Step::Solution | Step::Finish) => Role::Good,
            _ => Role::Title,
        };
        let sentence =
            Styled::prose(telling.sentence(moment.algorithm, moment.step, moment.position), role)
                .wrapped(width - 1);
        canvas.lines(part(area, (1, height - SENTENCE), (width, SENTENCE)), &sentence);
    }

    /// The title on the left and the counters on the right, which win if both do not fit.
    fn header(&self, width: usize) -> Styled {
        let lang = self.telling.lang;
        let Position { attempts, placements, backtracks, solutions, .. } = self.timeline.position();
        let counters =
            Styled::new(lang.counters(attempts, placements, backtracks, solutions), Role::Key);
        let state = match (self.is_finished(), self.playing) {
            (true, _) => lang.finished(),
            (_, true) => lang.playing(SPEEDS[self.speed]),
            (_, false) => lang.paused(SPEEDS[self.speed]),
        };
        let by_column =
            if self.telling.by == Axis::Column { lang.by_column() } else { String::new() };
        let name = algorithm_name(self.timeline.algorithm, lang) + &by_column;
        let titles = [
            format!(" {}  {name}  {state}", lang.n_queens(self.telling.size)),
            format!(" {name}  {state}"),
            format!(" {state}"),
        ];
        let title = titles
            .iter()
            .map(|title| Styled::new(title, Role::Title))
            .find(|title| title.width() + counters.width() + 2 <= width)
            .unwrap_or_default();
        let gap = width.saturating_sub(title.width() + counters.width() + 1);
        title.then(" ".repeat(gap), Role::Plain).then(counters.to_string(), Role::Key)
    }
}

struct Layout {
    room: Rect,
    panes: Vec<(Rect, Vec<Styled>)>,
    /// Every pane has all the room that it can use.
    complete: bool,
}

impl Layout {
    /// `slack` is 1 for wider spacing within the arrays and the tree, or 0.
    fn new(room: Rect, board: BoardView, slack: usize, moment: &Moment, code: &[Styled]) -> Self {
        let size = board.size;
        let mut layout = Self { room, panes: Vec::new(), complete: true };
        layout.place(board.width(), board.height(), board.height(), |_| moment.board(board));
        // The same room for the two backtracking algorithms keeps the other panes in place.
        let code_height = code.len().max(CODE_HEIGHT);
        layout.place(widest(code).max(CODE_WIDTH), code_height, code_height, |_| code.to_vec());
        // The nested loops compare queens directly and keep no arrays.
        if moment.algorithm != Algorithm::Loops {
            let pitch = 2 + slack;
            let arrays = moment.arrays(pitch);
            layout
                .place(3 + pitch * (2 * size - 1), arrays.len(), arrays.len(), |_| arrays.clone());
        }
        layout.place(STACK_WIDTH, MIN_HEIGHT, size + 2, |height| moment.stack(height));
        let pitch = moment.label_width() + 2 + 2 * slack;
        let tree_width = (pitch * size).max(widest(&moment.tree(pitch, 0)));
        layout.place(tree_width, MIN_HEIGHT, 2 * size + 1, |height| moment.tree(pitch, height));
        layout
    }

    /// Places a pane at its `full` height if that fits anywhere, or else as tall as it can be.
    fn place(
        &mut self,
        width: usize,
        least: usize,
        full: usize,
        lines: impl Fn(usize) -> Vec<Styled>,
    ) {
        let edges = |start: u16, edge: fn(Rect) -> u16| {
            let mut edges: Vec<u16> =
                self.panes.iter().map(|pane| edge(pane.0) + 1).chain([start]).collect();
            edges.sort_unstable();
            edges
        };
        let (lefts, tops) = (edges(self.room.x + 1, Rect::right), edges(self.room.y, Rect::bottom));
        // The board's own margin lets it start at the very edge.
        let lefts = if self.panes.is_empty() { vec![self.room.x] } else { lefts };
        let is_free = |area: &Rect| {
            let padded = Rect { width: area.width + 1, height: area.height + 1, ..*area };
            self.room.union(*area) == self.room
                && self.panes.iter().all(|pane| !pane.0.intersects(padded))
        };
        let spots = |height: usize| {
            tops.iter()
                .flat_map(|&y| {
                    lefts.iter().map(move |&x| Rect::new(x, y, width as u16, height as u16))
                })
                .find(is_free)
        };
        let spot = (least..=full).rev().find_map(spots);
        self.complete &= spot.is_some_and(|area| usize::from(area.height) == full);
        self.panes.extend(spot.map(|area| (area, lines(usize::from(area.height)))));
    }
}
