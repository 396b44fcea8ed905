/** The records of the WIT package `mehman:guest`, with names in snake case and `null` for none. */
export type Pairs = [string, string][];

export interface SavedPage {
  /** The page's bytes, or its text. */
  body: Uint8Array | string;
  /** Where it came from. Relative links are resolved against it. */
  url?: string;
  /** Its Content-Type header, which may name the charset. */
  contentType?: string;
}

/** Masked, as the host would record them. `page-facts` in audit.wit lists every field. */
export interface PageFacts {
  title: string | null;
  description: string | null;
  text: string;
  links: { kind: string; url: string | null; text: string; nofollow: boolean }[];
  [field: string]: unknown;
}

/** `product` in catalog.wit lists every field. */
export interface Product {
  name: string;
  sku: string | null;
  price: string | null;
  regular_price: string | null;
  currency: string | null;
  availability: string | null;
  brand: string | null;
  url: string | null;
  source: string;
  [field: string]: unknown;
}

/** What `mehman report SITE --format record` prints: `site-record` in audit.wit. */
export interface SiteRecord {
  ignored?: string[];
  site: string;
  checked_at: string;
  outcome: string;
  reason: string | null;
  pages: { url: string; facts: PageFacts | null; [field: string]: unknown }[];
  [field: string]: unknown;
}

export interface Judgement {
  score: number | null;
  findings: { id: string; severity: string; count: number; pages: string[]; evidence: { page: string | null }[] }[];
  /** Each check's id with `pass`, `fail`, `not-applicable` or `unknown`. */
  checks: Pairs;
  [field: string]: unknown;
}

/** What a call rejects with. The message is in English; a guest's own error has no code. */
export interface MehmanError extends Error {
  code?: "too-large" | "too-slow" | "not-loaded";
}

/** Stands in for the address of a page that is given none. Its host belongs to no site. */
export const NO_ADDRESS: string;

export interface Mehman {
  /** A replacement comes before the built-in module of its name. */
  modules: { name: string; sha256: string }[];
  readPage(page: SavedPage): Promise<PageFacts>;
  /** The page's main product or its variants; empty if it has none. */
  readProducts(page: SavedPage): Promise<Product[]>;
  /** A record of this one page, to judge. */
  recordOf(page: SavedPage): Promise<SiteRecord>;
  /** It leaves out the checks that the record names as ignored or, if it names none, those that the host ignores. */
  judge(record: SiteRecord): Promise<Judgement>;
  /** Show HTML in a sandboxed frame only. */
  render(
    record: SiteRecord,
    judgement: Judgement,
    options?: { format?: "html" | "text"; language?: string; note?: string },
  ): Promise<string>;
  close(): void;
}

/** Loads the modules beside this file into a worker. After that it needs no network. */
export function open(): Promise<Mehman>;
