//! A small engine with faults to order. The test program starts itself to get one, so the tests
//! need no other tool. The harness's own lines pass for an engine's banner.

use std::collections::HashMap;
use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufRead, BufReader, Write};
use std::process::{self, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

/// With more threads the harness would remark on a slow test, and an orphan die of the closed pipe.
pub const HARNESS_ARGUMENTS: [&str; 5] =
    ["--exact", "mock::engine", "--ignored", "--nocapture", "--test-threads=1"];

type Point = (i32, i32);

/// Its options are `key=value` arguments, which the harness takes for the names of further tests.
#[derive(Default)]
struct Mock {
    options: HashMap<String, String>,
    size: Point,
    /// Whether each stone is its own.
    stones: HashMap<Point, bool>,
    moves_made: usize,
    moved: Option<Instant>,
}

#[test]
#[ignore = "not a test, but the engine that the tests start"]
fn engine() {
    let option = |word: String| word.split_once('=').map(|(key, value)| (key.into(), value.into()));
    let mut mock = Mock { options: env::args().filter_map(option).collect(), ..Mock::default() };
    let Some(alive) = mock.options.get("alive") else { return };
    // Released when the process ends, which is how a test sees that it has.
    let alive = File::open(alive).unwrap();
    alive.lock_shared().unwrap();
    println!();
    if mock.has("helper") {
        mock.start_helper();
    }
    match mock.option("start") {
        "sleep" => {
            eprintln!("asleep");
            sleep()
        }
        "exit" => process::exit(4),
        _ => mock.serve(),
    }
    // As some real engines do, it overlooks the end of its input.
    sleep()
}

impl Mock {
    fn has(&self, key: &str) -> bool {
        self.options.contains_key(key)
    }

    fn option(&self, key: &str) -> &str {
        self.options.get(key).map_or("", String::as_str)
    }

    fn nap(&self, key: &str) {
        thread::sleep(Duration::from_millis(self.option(key).parse().unwrap_or(0)));
    }

    fn is_too_soon(&self) -> bool {
        let deaf = Duration::from_millis(self.option("deaf").parse().unwrap_or(0));
        self.moved.is_some_and(|moved| moved.elapsed() < deaf)
    }

    /// A grandchild of the runner, which holds the engine's output open.
    #[expect(clippy::zombie_processes, reason = "ending it is the runner's task")]
    fn start_helper(&self) {
        let mut command = Command::new(env::current_exe().unwrap());
        command.args(HARNESS_ARGUMENTS).arg(format!("alive={}", self.option("alive")));
        if self.option("helper") == "without-environment" {
            command.env_clear();
        }
        #[cfg(unix)]
        if self.option("helper") == "detached" {
            std::os::unix::process::CommandExt::process_group(&mut command, 0);
        }
        let mut helper = command.arg("start=sleep").stderr(Stdio::piped()).spawn().unwrap();
        BufReader::new(helper.stderr.take().unwrap()).read_line(&mut String::new()).unwrap();
    }

    fn serve(&mut self) {
        let open = |path| File::options().append(true).create(true).open(path).unwrap();
        let mut log = self.options.get("log").map(open);
        for line in io::stdin().lines().map_while(Result::ok) {
            if let Some(log) = &mut log {
                log.write_all(format!("{line}\n").as_bytes()).unwrap();
            }
            assert!(!self.is_too_soon(), "{line:?} came too soon");
            let words: Vec<_> = line.split([' ', ',']).collect();
            let number = |word: &str| word.parse::<i32>().unwrap();
            match words[..] {
                ["START", _] if self.option("start") == "refuse" => println!("ERROR too small"),
                ["START", width @ height] | ["RECTSTART", width, height] => {
                    self.size = (number(width), number(height));
                    println!("OK");
                }
                ["INFO", "max_memory", _] => self.nap("allocate"),
                ["RESTART"] if self.has("plain") => println!("UNKNOWN RESTART"),
                ["RESTART"] => println!("OK"),
                ["INFO", ..] | ["BOARD"] => {}
                ["TURN", x, y] => {
                    self.stones.insert((number(x), number(y)), false);
                    self.answer();
                }
                ["BEGIN" | "DONE"] => self.answer(),
                ["OPENING", ..] => println!("{}", self.option("decide").replace('_', " ")),
                ["PLAY", x, y] => println!("{x},{y}"),
                ["END"] if self.has("stay") => return,
                ["END"] => process::exit(0),
                [x, y, owner] => drop(self.stones.insert((number(x), number(y)), owner == "1")),
                _ => panic!("{line:?} is no command"),
            }
        }
    }

    fn answer(&mut self) {
        self.nap("think");
        // A fault comes at the second move, so that the game has one to keep.
        if self.moves_made == 1 && self.has("fault") {
            return self.misbehave();
        }
        let (x, y) = self.choose();
        self.stones.insert((x, y), true);
        self.moves_made += 1;
        self.moved = Some(Instant::now());
        println!("MESSAGE thinking\nDEBUG 1,1\nMESSAGE move [{}]", self.moves_made);
        if self.has("plain") { print!("SUGGEST {x}, {y} \r\n") } else { println!("{x},{y}") }
    }

    fn misbehave(&self) {
        match self.option("fault") {
            "crash" => {
                eprintln!("out of \u{1b}luck");
                process::exit(3)
            }
            "hang" => sleep(),
            "chatter" => loop {
                println!("MESSAGE nearly there");
                thread::sleep(Duration::from_millis(5));
            },
            "flood" => loop {
                print!("{}", "MESSAGE more\n".repeat(1000));
            },
            "endless-line" => loop {
                print!("{}", "x".repeat(10_000));
            },
            "stderr-flood" => loop {
                eprint!("{}", "warning\n".repeat(1000));
            },
            "taken" => self.stones.keys().take(1).for_each(|(x, y)| println!("{x},{y}")),
            reply => println!("{reply}"),
        }
    }

    /// The next point of its script; else one that lengthens its lines as much as `skill` says,
    /// which at -1 it avoids. The same position always gets the same move.
    fn choose(&self) -> Point {
        let script = self.option("script").split('/').nth(self.moves_made);
        if let Some((x, y)) = script.and_then(|point| point.split_once(',')) {
            return (x.parse().unwrap(), y.parse().unwrap());
        }
        let skill: i64 = self.option("skill").parse().unwrap_or(100);
        let worth = |&point: &Point| {
            let mut hasher = DefaultHasher::new();
            (point, self.stones.len(), self.option("seed")).hash(&mut hasher);
            let noise = if skill.abs() == 1 { 0 } else { hasher.finish() % 400 };
            self.longest_line(point) * skill + noise as i64
        };
        let points = (0..self.size.0).flat_map(|x| (0..self.size.1).map(move |y| (x, y)));
        points.filter(|point| !self.stones.contains_key(point)).max_by_key(worth).unwrap()
    }

    fn longest_line(&self, (x, y): Point) -> i64 {
        let own = |point| self.stones.get(&point) == Some(&true);
        let run = |dx, dy| (1..).take_while(|n| own((x + n * dx, y + n * dy))).count() as i64;
        let lines = [(1, 0), (0, 1), (1, 1), (1, -1)];
        lines.into_iter().map(|(dx, dy)| run(dx, dy) + run(-dx, -dy)).max().unwrap()
    }
}

/// Outlasts any test, but not a runner that failed to end it.
fn sleep() -> ! {
    thread::sleep(Duration::from_secs(180));
    process::exit(0)
}
