// What wasm-bindgen makes of web/wasm.

export default function init(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;

export class Session {
  static start(): Session;
  answer(message: string): void;
}
