//! `cargo bench` times the search's inner steps. Only games measure strength.

use std::hint::black_box;

use criterion::{BatchSize, Criterion, Throughput};
use nacre::{Engine, Kernels, Point, Position, Request, Rule, Size};

fn name(position: &Position) -> String {
    format!("{}-{}", position.rule(), position.size().width())
}

fn middle_games() -> impl Iterator<Item = Position> {
    Kernels::positions().filter(|position| position.moves().len() > 10)
}

fn played(rule: Rule, moves: &str) -> Position {
    let mut position = Position::new(rule, Size::default());
    for point in moves.split(' ') {
        position.play(point.parse::<Point>().unwrap()).unwrap();
    }
    position
}

fn board(criterion: &mut Criterion) {
    for position in middle_games() {
        let mut kernels = Kernels::new(&position);
        let mut group = criterion.benchmark_group(name(&position));
        group.bench_function("evaluate", |it| it.iter(|| black_box(&kernels).evaluate()));
        group.throughput(Throughput::Elements(kernels.candidates() as u64));
        group.bench_function("make and undo", |it| it.iter(|| kernels.make_and_undo()));
        group.bench_function("generate and score", |it| {
            it.iter(|| black_box(&kernels).score_moves())
        });
        for (simd, mut job) in kernels.network_jobs() {
            group.bench_function(format!("network, {simd}"), |it| it.iter(&mut job));
        }
    }
}

fn fouls(criterion: &mut Criterion) {
    let nested = played(Rule::Renju, "f8 a1 i8 c1 h9 e1 h10 a15 g6 c15 g7 e15 f9 o1 e10 o15");
    let kernels = Kernels::new(&nested);
    assert_eq!(kernels.fouls(), 7);
    criterion.bench_function("nested fouls", |it| it.iter(|| black_box(&kernels).fouls()));
}

fn fours(criterion: &mut Criterion) {
    let moves = "h13 h11 j13 i13 i12 j11 i10 i11 g11 k11 l11 j12 l10 h10 g9 j10 i14 j9 j8 k12 g12";
    let mut kernels = Kernels::new(&played(Rule::Freestyle, moves));
    assert!(kernels.vcf_plies().is_some());
    criterion.bench_function("complete VCF", |it| it.iter(|| kernels.vcf_plies()));
}

fn search(criterion: &mut Criterion) {
    let mut request = Request::default();
    request.nodes = Some(50_000);
    let mut group = criterion.benchmark_group("search");
    group.throughput(Throughput::Elements(50_000)).sample_size(20);
    for position in middle_games() {
        let think = |mut engine: Engine| engine.think(&position, &request, |_| {});
        group.bench_function(name(&position), |it| {
            it.iter_batched(Engine::new, think, BatchSize::PerIteration)
        });
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    [board, fouls, fours, search].iter().for_each(|bench| bench(&mut criterion));
    criterion.final_summary();
}
