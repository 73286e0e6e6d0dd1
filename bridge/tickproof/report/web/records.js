/** Raw lines, kept compressed until one is asked for. */
export class Records {
  #packed;
  #unpacked = new Map();

  constructor(packed) {
    this.#packed = packed;
  }

  /** The line at this index, counted from 0, or undefined if there is none. */
  async line(index) {
    const { blocks, linesPerBlock } = this.#packed;
    const block = Math.floor(index / linesPerBlock);
    if (!blocks[block]) return undefined;
    if (!this.#unpacked.has(block)) this.#unpacked.set(block, unpack(blocks[block]));
    return (await this.#unpacked.get(block))[index % linesPerBlock];
  }
}

async function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
  return (await new Response(stream).text()).split("\n");
}

/** Breaks a JSON line after its outer keys. Every other character stays as it was logged. */
export function laidOut(line) {
  const open = [];
  const breaks = () => open.length <= 2 && !open.includes("[");
  const indent = () => `\n${"  ".repeat(open.length)}`;
  return line.replace(/"(?:[^"\\]|\\.)*"|\{\}|[{}[\],:]/g, (token) => {
    if (token === "{" || token === "[") {
      open.push(token);
      return breaks() ? token + indent() : token;
    }
    if (token === "}" || token === "]") {
      const broken = breaks();
      open.pop();
      return broken ? indent() + token : token;
    }
    if (token === ",") return breaks() ? token + indent() : ", ";
    return token === ":" ? ": " : token;
  });
}
