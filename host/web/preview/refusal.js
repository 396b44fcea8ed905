/** Something that the preview will not read, with a reason that can be put in the reader's language. */
export class Refusal extends Error {
  /**
   * @param {string} reason The id of a message, less its `preview-`.
   * @param {unknown} [cause] The error behind it, whose English is shown as a detail.
   */
  constructor(reason, cause) {
    super(reason, { cause });
    this.reason = reason;
  }

  /**
   * @param {unknown} error
   * @param {string} [otherwise] The reason for an error that names none.
   */
  static of(error, otherwise = "failed") {
    if (error instanceof Refusal) return error;
    // The codes of mehman.js are ids of messages. A browser's own errors have numbers there.
    const { code } = /** @type {import("./mehman.js").MehmanError} */ (error);
    return typeof code === "string" ? new Refusal(code) : new Refusal(otherwise, error);
  }

  get detail() {
    return this.cause instanceof Error ? this.cause.message : "";
  }
}
