// The JSON that src/messages takes and gives. A message is `{KIND: BODY}`. Its replies are any
// number of `{news}`, and then `{result}` or `{error}`.

type Color = "black" | "white";
/** A point such as `h8`, or `pass`. */
type Move = string;

/** A game before its first move. */
interface Start {
  rule: string;
  size: [number, number];
  black: string[];
  white: string[];
  to_move: Color;
}
/** A position, and the way to it. */
interface Line {
  start: Start;
  moves: Move[];
}
interface Ending {
  winner: Color | null;
  by: "five" | "foul" | "resignation" | "time" | "forfeit" | null;
}

interface Header {
  start: Start;
  name: string;
  black: string;
  white: string;
  result: Ending | null;
  /** The moves of the main line, after which any more are analysis. */
  length: number | null;
}

interface Notes {
  comment?: string;
  labels?: [point: string, text: string][];
  marks?: [point: string, shape: string][];
  properties?: [name: string, value: string][];
}

/** The root is first, and a parent comes before its children. */
interface Game {
  header: Header;
  nodes: (Notes & { parent: number; move: Move })[];
}

interface NamedOpening {
  code: string;
  name: string;
}

interface Hello {
  version: string;
  threads: number;
  max_message_bytes: number;
  rules: string[];
  defaults: { rule: string | null; size: [number, number] | null };
  sides: [least: number, most: number];
  opening_rules: { name: string; rule: string | null }[];
  openings: NamedOpening[];
  formats: { name: string; about: string }[];
  book: string | null;
  archive: string | null;
}

interface Threat {
  color: Color;
  kind: "four" | "three";
  stones: string[];
  points: string[];
}

interface View {
  outcome: Ending | null;
  five: string[];
  fouls: [point: string, kind: string][];
  threats: Threat[];
  opening: NamedOpening | null;
}

interface Contents {
  count: number;
  game: Game | null;
  list: ({ header: Header; moves: number; date: string | null } | { error: string })[];
  warnings: string[];
}

/** For the side to move. `mate` is the plies of a forced result, negative for a loss. */
interface Value {
  win_rate: number;
  mate: number | null;
}

interface Analysis {
  to_move: Color;
  lines: (Value & { rank: number; move: Move; pv: Move[]; draw_rate?: number })[];
  depth: number;
  nodes: number;
  time_ms: number;
}

interface MoveReview extends Value {
  number: number;
  color: Color;
  move: Move;
  verdict: "best" | "good" | "inaccuracy" | "mistake" | "blunder" | "missed-win" | "foul";
  black_win_rate: number;
  best: Move;
  best_win_rate: number;
  best_mate: number | null;
  line: Move[];
  in_opening: boolean;
  remark: string | null;
}

interface Review {
  moves: MoveReview[];
  complete: boolean;
  turning_point: number | null;
  forced_win: { winner: Color; number: number; line: Move[] } | null;
}

interface Solution {
  result: "win" | "no-win" | "unknown";
  kind: "vcf" | "vct" | null;
  line: Move[];
  defences?: { move: Move; result: "holds" | "loses" | "unknown"; four: boolean }[];
}

interface Puzzle {
  rule: string;
  size: [number, number];
  black: string[];
  white: string[];
  to_move: Color;
  solutions: string[];
  line: Move[];
  difficulty: number;
  missed: boolean;
}

interface OpeningStep {
  name: "place" | "within" | "outside" | "swap" | "declare" | "offer" | "keep" | "propose" | "accept" | "decline";
  /** The side of the central square. */
  side: number | null;
  points: string[];
  words: string[];
}

interface Opening {
  rule: string;
  steps: OpeningStep[];
  offers: string[];
  offer_count: number;
  declared: number | null;
  proposal: { opening: NamedOpening; moves: string[] } | null;
}

interface Played {
  /** The game as `nacre play` saves it. */
  saved: string;
  line: Line;
  header: Header;
  properties: [string, string][];
  level: string;
  seats: { color: Color; is_person: boolean; left_ms: number | null }[];
  /** The seat that is to act, unless the game is over. */
  actor: number | null;
  opening: Opening | null;
  done: string[];
  hint: string[];
}

type Command = "look" | "think" | "hint" | "undo" | "draw" | "resign" | { act: string };

interface BookEntry {
  win_rate: number | null;
  mate: number | null;
  depth: number | null;
  source: string | null;
  comment: string;
}
interface BookPosition extends BookEntry {
  known: boolean;
  labels: Record<string, string>;
  moves: (BookEntry & { move: Move; tag: string; label: string | null; sources: { mark: string | null }[] })[];
}
type BookEdit =
  | "add"
  | { analyse: number }
  | { comment: [seen: string, text: string] }
  | { label: [string, string] }
  | { mark: [Move, string | null] }
  | { remove: Move };

interface Filters {
  player: string;
  color: Color | "";
  against: string;
  event: string;
  since: string;
  until: string;
}
interface Explored {
  total: number;
  moves: { move: Move; mirrors: string[]; games: number; black_wins: number; draws: number; white_wins: number }[];
  games: {
    id: number;
    black: string;
    white: string;
    result: string | null;
    date: string;
    event: string;
    reached_after: number;
  }[];
}

interface SolveTask {
  line: Line;
  fours_only: boolean;
  time_ms: number | null;
}

/** Each kind's body, result and news. */
interface Messages {
  hello: [{}, Hello, never];
  start: [{}, Game | null, never];
  view: [Line, View, never];
  read: [{ base64: string; name: string; game?: number; rule?: string; pasted_on?: Start }, Contents, never];
  write: [{ game: Game; format: string }, { base64: string; warnings: string[] }, never];
  analyse: [{ line: Line; lines: number; time_ms: number | null }, Analysis, Analysis];
  review: [{ game: Game; time_ms: number }, Review, Progress];
  judge: [{ line: Line; time_ms: number }, Review, never];
  bench: [{ depth?: number }, { nodes: number; nps: number; moves_per_s: number }, never];
  solve: [SolveTask, { solution: Solution; proof_moves: number | null }, never];
  defences: [SolveTask, Solution, never];
  follow: [{ defences: Move[] }, { moves: Move[]; defences: string[] }, never];
  proof: [{}, string, never];
  puzzles: [{ games: Game[] }, Puzzle[], Progress];
  attempt: [{ line: Line; point: string }, Move[] | null, never];
  begin: [
    { line: Line; people: boolean[]; level: number; clock: string | null; opening_rule: string | null },
    Played,
    never,
  ];
  play: [{ saved: string; spent_ms: number; seed: number; command: Command }, Played, never];
  book: [{ line: Line; edit?: BookEdit }, BookPosition, never];
  explore: [{ line: Line; filters: Filters }, Explored, never];
  archived: [number, Game, never];
}

interface Progress {
  done: number;
  total: number;
}

/** A way to one session: a WebSocket or a worker. */
interface Link {
  send(message: string): void;
  stop(): void;
  close(): void;
}
type Connect = (onReply: (reply: string) => void, onFailure: (cause: string) => void) => Link;
