import type { Comment } from "../tree.ts";

const INDENT = "  ";

/** Text being printed, with what must wait for the end of a line: comments and the bodies of here-documents. */
export class Output {
  text = "";
  depth = 0;
  /** Each is a body with its closing delimiter. */
  hereDocuments: string[] = [];
  private readonly comments: readonly Comment[];
  private printedComments = 0;
  private atLineStart = true;

  constructor(comments: readonly Comment[] = []) {
    this.comments = comments;
  }

  write(text: string): void {
    if (text === "") return;
    this.text += this.atLineStart ? INDENT.repeat(this.depth) + text : text;
    this.atLineStart = false;
  }

  /** Whether a comment from before the offset has yet to be printed. */
  hasComment(before: number): boolean {
    const comment = this.comments[this.printedComments];
    return comment !== undefined && (comment.follows ?? comment.start) <= before;
  }

  /** Ends the line, if it has anything on it, and prints the comments from before the offset. */
  endLine(before: number): void {
    if (!this.atLineStart && this.hasComment(before) && this.comments[this.printedComments]!.follows !== undefined) {
      this.write(` ${this.takeComment()}`);
    }
    if (!this.atLineStart) this.newline();
    while (this.hasComment(before)) {
      this.write(this.takeComment());
      this.newline();
    }
  }

  newline(): void {
    this.text += `\n${this.hereDocuments.splice(0).join("")}`;
    this.atLineStart = true;
  }

  private takeComment(): string {
    return `#${this.comments[this.printedComments++]!.text}`;
  }
}
