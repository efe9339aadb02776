export type ErrorCode = "bad-prompt" | "bad-audio" | "bad-pack" | "bad-input" | "too-large" | "bad-call" | "device";

/** A fault in what the caller supplied. Its message says what is wrong, where, and what to do. */
export class UtterkitError extends Error {
  override readonly name: string = "UtterkitError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** The same fault, with `where` it lies in front. Any other error, or one of another `code`, comes back as it is. */
export function located(where: string, cause: unknown, code?: ErrorCode): unknown {
  if (!(cause instanceof UtterkitError) || (code && cause.code !== code)) return cause;
  return new UtterkitError(cause.code, `${where}: ${cause.message}`, { cause });
}
