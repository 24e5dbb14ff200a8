import * as z from "zod";
import { bound, type Checked, listOf, type Pattern, pattern } from "../../core/options.ts";
import { VERSION } from "../../core/version.ts";

/** How far a crawl goes, and how it behaves. */
export interface CrawlOptions {
  /** How many links to follow from the URLs given, on their hosts. Default 0: only those URLs. */
  depth?: number;
  /** Stop after saving this many pages. Default `Infinity`. */
  maxPages?: number;
  /** Follow only the links whose URL holds one of these strings or matches one of these expressions. Default: all. */
  include?: Pattern | readonly Pattern[];
  /** Follow no link or redirect whose URL holds or matches one of these. Default: none. */
  exclude?: Pattern | readonly Pattern[];
  /** Whether to read each site's sitemaps, whose pages are at depth 2. Default true. */
  sitemaps?: boolean;
  /** Seconds between a host's answer and the next request to it, unless its robots.txt asks for more. Default 1. */
  delay?: number;
  /** Seconds that one request may take, body included. Default 20. */
  timeout?: number;
  /** Its first word picks the rules in robots.txt. Default "winnow/VERSION (text corpus crawler)". */
  userAgent?: string;
  /** Request headers, such as a cookie. They go only to the origin given, and are never stored. Default: none. */
  headers?: Readonly<Record<string, string>>;
  /** Whether to replace an output that no crawl wrote, or that was changed since. Default false. */
  overwrite?: boolean;
}

const headerValue = z.string().regex(/^[\t -~]*$/, "must be one line of ASCII");

/** The schema of {@link CrawlOptions}. */
export const CRAWL_OPTIONS = {
  depth: bound(0).default(0),
  maxPages: bound(1).default(Infinity),
  include: listOf(pattern).default([]),
  exclude: listOf(pattern).default([]),
  sitemaps: z.boolean().default(true),
  delay: z.number().min(0).max(86_400).default(1),
  timeout: z.number().positive().max(86_400).default(20),
  userAgent: headerValue.regex(/^[a-z]/i, "must start with the crawler's name")
    .default(`winnow/${VERSION} (text corpus crawler)`),
  headers: z.record(z.string().regex(/^[\w-]+$/), headerValue).default({}),
  overwrite: z.boolean().default(false),
};

/** {@link CrawlOptions} with the defaults filled in. */
export type CrawlSettings = Checked<typeof CRAWL_OPTIONS>;
