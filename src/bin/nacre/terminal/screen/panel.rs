//! The words beside the board: the players, the moves, the news, and what may be done.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::board::style;
use crate::terminal::lines::reading;
use crate::terminal::{Arbiter, Note, Session};
use nacre::draw::StoneColor;
use nacre::draw::terminal::Look;
use nacre::draw::terminal::board::{WOOD, shades};
use nacre::play::Seat;

const ALARM: Color = Color::Indexed(203);
/// A clock turns red with this few seconds left.
const HURRY_SECONDS: u64 = 10;

/// A word that can be clicked, and where it stands.
pub type Button = (Rect, String);

pub struct Panel<'a> {
    pub session: &'a Session,
    pub notes: &'a [Note],
    pub look: Look,
}

impl Panel<'_> {
    /// Draws the panel, and returns its buttons. Where room is short, the moves go first.
    pub fn draw(&self, buffer: &mut Buffer, area: Rect) -> Vec<Button> {
        let (arbiter, width) = (self.session.arbiter(), usize::from(area.width));
        let mut head: Vec<Line<'_>> = wrap(&arbiter.game().title(), width)
            .into_iter()
            .map(|line| line.bold().into())
            .collect();
        head.push(arbiter.game().subtitle().unwrap_or_default().dim().into());
        head.push(Line::default());
        head.extend(arbiter.seats().map(|seat| self.player(arbiter, seat, width)));
        head.push(Line::default());

        let mut foot: Vec<_> = self.notes.iter().flat_map(|note| self.note(note, width)).collect();
        foot.extend(wrap(&self.session.status(), width).into_iter().map(|line| line.bold().into()));
        let choices = self.session.choices();
        let button_rows = lay_out(&choices, area).last().map_or(1, |it| it.0.bottom() - area.y);

        let height = usize::from(area.height.saturating_sub(button_rows));
        foot.drain(..foot.len().saturating_sub(height));
        head.truncate(height - foot.len());
        let room = height - foot.len() - head.len();
        let mut moves = self.moves(width, room.saturating_sub(1));
        moves.resize(room, Line::default());
        for (y, line) in (area.y..).zip(head.iter().chain(&moves).chain(&foot)) {
            buffer.set_line(area.x, y, line, area.width);
        }
        let below = Rect { y: area.y + height as u16, height: area.height - height as u16, ..area };
        let chosen = match self.look {
            Look::Wood => Style::new().fg(Color::Indexed(16)).bg(Color::Indexed(150)),
            Look::Plain => Style::new().reversed(),
        };
        buttons(buffer, below, &choices, chosen)
    }

    fn player(&self, arbiter: &Arbiter, seat: Seat, width: usize) -> Line<'static> {
        let acts = arbiter.actor() == Some(seat);
        let name = Span::styled(
            format!(" {}", arbiter.name(seat)),
            if acts { Style::new().bold() } else { Style::new() },
        );
        let level = (!arbiter.is_person(seat)).then(|| format!(" level {}", arbiter.terms().level));
        let stone = self.stone(arbiter.game().colors()[seat].into());
        let pointer = if acts { "> " } else { "  " };
        let mut line =
            Line::from(vec![pointer.bold(), stone, name, level.unwrap_or_default().dim()]);

        // The limit on a move shows beside the game clock while it is the nearer.
        let left = arbiter.left(seat);
        let for_move = arbiter
            .allowance()
            .filter(|&time| acts && left.is_none_or(|left| time.as_secs() + 1 < left.as_secs()));
        let times: Vec<_> = for_move.into_iter().chain(left).collect();
        let text = times.iter().map(|&time| reading(time)).collect::<Vec<_>>().join(" / ");
        let hurries = times.first().is_some_and(|time| time.as_secs() < HURRY_SECONDS);
        let style = if hurries { self.alarm() } else { Style::new() };
        // The clock matters more than the level.
        if line.width() + text.len() >= width {
            line.spans.pop();
        }
        let room = width.saturating_sub(line.width());
        line.push_span(Span::styled(
            format!("{text:>room$}"),
            if acts { style.bold() } else { style },
        ));
        line
    }

    /// A stone on a chip of wood, which shows on any background.
    fn stone(&self, paint: StoneColor) -> Span<'static> {
        let chip = style(WOOD.fg_color(shades(paint)[0]), self.look);
        Span::styled(format!(" {} ", self.look.stone(paint)), chip)
    }

    /// The latest moves that fit, in a column for each player if there is the width.
    fn moves(&self, width: usize, rows: usize) -> Vec<Line<'static>> {
        let (arbiter, moves) = (self.session.arbiter(), self.session.arbiter().game().moves());
        let digits = moves.len().to_string().len().max(2);
        let longest = moves.iter().map(String::len).fold(3, usize::max);
        let fitting = (width + 2) / (digits + longest + 4);
        let columns = if fitting >= arbiter.seats().len() { arbiter.seats().len() } else { 1 };
        let numbered: Vec<_> = (1..).zip(moves).collect();
        let row = |moves: &[(usize, String)]| {
            let spans = |(number, text): &(usize, String)| {
                [format!("{number:>digits$}. ").dim(), format!("{text:<longest$}  ").into()]
            };
            moves.iter().flat_map(spans).collect::<Line<'_>>()
        };
        let all = numbered.chunks(columns);
        let earlier = all.len().saturating_sub(rows);
        all.skip(earlier).map(row).collect()
    }

    fn note(&self, note: &Note, width: usize) -> Vec<Line<'static>> {
        let (text, style) = match note {
            Note::News(text) => (text, Style::new()),
            Note::Warning(text) | Note::Refusal(text) => (text, self.alarm()),
        };
        wrap(text, width).into_iter().map(|line| Line::styled(line, style)).collect()
    }

    fn alarm(&self) -> Style {
        if self.look == Look::Wood { Style::new().fg(ALARM) } else { Style::new().italic() }
    }
}

/// Draws as many of the words as fit, as buttons.
pub fn buttons(buffer: &mut Buffer, area: Rect, words: &[String], style: Style) -> Vec<Button> {
    let mut buttons = lay_out(words, area);
    buttons.retain(|(place, _)| place.intersection(area) == *place);
    for (place, word) in &buttons {
        buffer.set_string(place.x, place.y, format!(" {word} "), style);
    }
    buttons
}

fn lay_out(words: &[String], area: Rect) -> Vec<Button> {
    let (mut x, mut y) = (area.x, area.y);
    let place = |word: &String| {
        let width = word.len() as u16 + 2;
        if x > area.x && x + width > area.right() {
            (x, y) = (area.x, y + 1);
        }
        x += width + 1;
        (Rect::new(x - width - 1, y, width, 1), word.clone())
    };
    words.iter().map(place).collect()
}

/// Breaks a text at spaces, and a word that is too long wherever it must. The panel is laid out
/// from the number of lines, which ratatui's own wrapping does not tell.
fn wrap(text: &str, width: usize) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), String::new());
    for word in text.split(' ') {
        if !line.is_empty() && line.width() + 1 + word.width() > width {
            lines.push(std::mem::take(&mut line));
        } else if !line.is_empty() {
            line.push(' ');
        }
        for letter in word.chars() {
            if line.width() + letter.width().unwrap_or(0) > width {
                lines.push(std::mem::take(&mut line));
            }
            line.push(letter);
        }
    }
    lines.push(line);
    lines
}
