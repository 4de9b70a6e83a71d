//! The definitions of VCF and VCT, played out over every move with the plain referee.

use std::collections::HashMap;

use crate::engine::solve::Attack;
use crate::game::{Color, Grid, Point, Position, Rule, referee};

pub struct BruteForce {
    rule: Rule,
    attacker: Color,
    known: HashMap<(Grid, bool, u32), bool>,
}

impl BruteForce {
    pub fn new(position: &Position) -> Self {
        Self { rule: position.rule(), attacker: position.to_move(), known: HashMap::new() }
    }

    /// Whether the attacker, to move, wins with that many threats at most.
    pub fn wins(&mut self, grid: &mut Grid, attack: Attack, threats: Option<u32>) -> bool {
        if self.has_five(grid, self.attacker) {
            return true;
        }
        // Only to save time: most replies lose to fours, and a VCF is a VCT.
        if attack == Attack::Vct && self.wins(grid, Attack::Vcf, threats) {
            return true;
        }
        let key = (grid.clone(), attack == Attack::Vcf, threats.unwrap_or(u32::MAX));
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let forced = self.has_five(grid, self.attacker.opponent());
        let wins = self.legal(grid, self.attacker).into_iter().any(|point| {
            grid.trying(point, self.attacker, |grid| {
                let in_line = |other: Point| {
                    let (right, up) = (other.column() - point.column(), other.row() - point.row());
                    right == 0 || up == 0 || right.abs() == up.abs()
                };
                let four = self.has_five_where(grid, self.attacker, in_line);
                let cost = u32::from(four || !forced);
                (four || attack == Attack::Vct)
                    && threats.is_none_or(|threats| threats >= cost)
                    && self.cannot_be_met(grid, attack, threats.map(|threats| threats - cost))
            })
        });
        self.known.insert(key, wins);
        wins
    }

    fn cannot_be_met(&mut self, grid: &mut Grid, attack: Attack, threats: Option<u32>) -> bool {
        let defender = self.attacker.opponent();
        !self.has_five(grid, defender)
            && self.wins(grid, Attack::Vcf, threats)
            && (self.legal(grid, defender).into_iter())
                .all(|reply| grid.trying(reply, defender, |it| self.wins(it, attack, threats)))
    }

    pub fn has_five(&self, grid: &mut Grid, color: Color) -> bool {
        self.has_five_where(grid, color, |_| true)
    }

    fn has_five_where(&self, grid: &mut Grid, color: Color, test: impl Fn(Point) -> bool) -> bool {
        grid.size().points().filter(|&point| test(point)).any(|point| {
            grid.is_empty(point)
                && grid.trying(point, color, |it| referee::is_five(it, self.rule, point, color))
        })
    }

    fn legal(&self, grid: &mut Grid, color: Color) -> Vec<Point> {
        let mut points: Vec<_> = grid.empty_points().collect();
        if self.rule.has_fouls(color) {
            points.retain(|&point| {
                grid.trying(point, color, |it| referee::foul(it, point).is_none())
            });
        }
        points
    }
}
