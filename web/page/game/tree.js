// A game with its variations, and the history of its changes. A node is never changed in place or
// taken out of the list, so undoing only puts older nodes back.

/**
 * @typedef {Notes & {parent: number, move: Move, children: number[]}} TreeNode
 * @typedef {{nodes: Map<number, TreeNode>, header: Header, at: number, topic: string}} Step
 */

export const ROOT = 0;

export class Tree {
  /** Counts the changes. */
  revision = 0;
  /** The nodes that have changed since they were last saved. @type {Set<number>} */
  unsaved = new Set();
  /** @type {Step[]} */
  #past = [];
  /** @type {Step[]} */
  #future = [];
  /** What the change under way has replaced. @type {Map<number, TreeNode>} */
  #replaced = new Map();

  /** @param {Header} header @param {TreeNode[]} nodes */
  constructor(header, nodes) {
    this.header = header;
    this.nodes = nodes;
  }

  /** @param {Game} game */
  static of({ header, nodes }) {
    /** @type {TreeNode[]} */
    const linked = nodes.map((node) => ({ ...node, children: [] }));
    linked.forEach((node, id) => id === ROOT || linked[node.parent].children.push(id));
    return new Tree(header, linked);
  }

  /** @param {Line} line */
  static ofLine({ start, moves }) {
    const nodes = ["pass", ...moves].map((move, id) => ({ move, parent: Math.max(id - 1, ROOT) }));
    return Tree.of({ header: { start, name: "", black: "", white: "", result: null, length: null }, nodes });
  }

  /** @returns {Game} */
  toGame() {
    const nodes = [];
    for (const pending = [[ROOT, 0]]; pending.length;) {
      const [id, parent] = /** @type {number[]} */ (pending.pop());
      const { children, ...node } = this.nodes[id];
      pending.push(...children.map((child) => [child, nodes.length]).reverse());
      nodes.push({ ...node, parent });
    }
    return { header: this.header, nodes };
  }

  /** One line alone, with its notes. @param {number[]} path @returns {Game} */
  lineToGame(path) {
    const nodes = [ROOT, ...path].map((id, place) => {
      const { children, ...node } = this.nodes[id];
      return { ...node, parent: Math.max(place - 1, 0) };
    });
    return { header: { ...this.header, length: null }, nodes };
  }

  /** The nodes from the first move to that one. @param {number} id */
  path(id) {
    const path = [];
    for (; id !== ROOT; id = this.nodes[id].parent) path.push(id);
    return path.reverse();
  }

  /** @param {number} id @returns {Line} */
  line(id) {
    return { start: this.header.start, moves: this.path(id).map((step) => this.nodes[step].move) };
  }

  mainLine() {
    return this.#onward([]).slice(0, this.header.length ?? Infinity);
  }

  /** @param {number} id */
  isOnMainLine(id) {
    return id === ROOT || this.mainLine().includes(id);
  }

  /** The whole line that a node is in. @param {number} id */
  lineThrough(id) {
    const main = this.mainLine();
    return (id === ROOT && main.length) || main.includes(id) ? main : this.#onward(this.path(id));
  }

  /** @param {number} id @param {Move} move */
  child(id, move) {
    return this.nodes[id].children.find((child) => this.nodes[child].move === move);
  }

  /**
   * Makes some changes as one step of the history. Steps in a row with one topic are joined.
   * @template T @param {number} at @param {() => T} changes
   */
  edit(at, changes, topic = "") {
    const { header } = this;
    const result = changes();
    if (!this.#replaced.size && header === this.header) return result;
    if (!topic || this.#past.at(-1)?.topic !== topic) this.#past.push({ nodes: this.#replaced, header, at, topic });
    [this.#replaced, this.#future] = [new Map(), []];
    this.revision += 1;
    return result;
  }

  /** @param {number} id @param {Partial<TreeNode>} changes */
  set(id, changes) {
    if (!this.#replaced.has(id)) this.#replaced.set(id, this.nodes[id]);
    this.nodes[id] = { ...this.nodes[id], ...changes };
    this.unsaved.add(id);
  }

  /** Follows moves from a node, adds those that are new, and gives the last. @param {number} id @param {Move[]} moves */
  add(id, moves) {
    return moves.reduce((parent, move) => {
      const known = this.child(parent, move);
      if (known !== undefined) return known;
      const added = this.nodes.push({ parent, move, children: [] }) - 1;
      this.unsaved.add(added);
      this.set(parent, { children: [...this.nodes[parent].children, added] });
      return added;
    }, id);
  }

  /** Makes the line through a node the main one. The result belonged to the old one. @param {number} id */
  promote(id) {
    if (this.isOnMainLine(id)) return;
    for (const step of this.path(id)) {
      const { parent } = this.nodes[step];
      this.set(parent, { children: [step, ...this.nodes[parent].children.filter((child) => child !== step)] });
    }
    this.header = { ...this.header, result: null, length: null };
  }

  /** Takes out a move and all that follows it. @param {number} id */
  remove(id) {
    const { parent } = this.nodes[id];
    if (this.isOnMainLine(id)) this.header = { ...this.header, result: null, length: null };
    this.set(parent, { children: this.nodes[parent].children.filter((child) => child !== id) });
  }

  canUndo = () => this.#past.length > 0;
  canRedo = () => this.#future.length > 0;
  /** Gives the node to stand on. @param {number} at */
  undo = (at) => this.#travel(this.#past, this.#future, at);
  /** @param {number} at */
  redo = (at) => this.#travel(this.#future, this.#past, at);

  /** @param {Step[]} from @param {Step[]} to @param {number} at */
  #travel(from, to, at) {
    const step = from.pop();
    if (!step) return at;
    for (const [id, node] of step.nodes) {
      this.#replaced.set(id, this.nodes[id]);
      this.nodes[id] = node;
      this.unsaved.add(id);
    }
    to.push({ nodes: this.#replaced, header: this.header, at, topic: "" });
    [this.#replaced, this.header] = [new Map(), step.header];
    this.revision += 1;
    return step.at;
  }

  /** A path, lengthened by first moves as far as they go. @param {number[]} path */
  #onward(path) {
    for (let next; (next = this.nodes[path.at(-1) ?? ROOT].children[0]);) path.push(next);
    return path;
  }
}
