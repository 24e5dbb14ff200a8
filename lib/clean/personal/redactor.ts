import type { SpanCut } from "../../core/cuts.ts";
import type { Metadata } from "../../core/document.ts";
import type { Span } from "../../core/span.ts";
import { isRecord } from "../../core/options.ts";
import { idHash } from "../../text/hash.ts";
import { rewritten } from "../rewrite.ts";
import { findEmails } from "./email.ts";
import { findIpAddresses } from "./ip.ts";
import { findPhones, namesOtherNumbers, namesPhones } from "./phone.ts";
import { countriesOf } from "./phone_number.ts";
import { plainText } from "./plain.ts";

const KINDS = {
  email: { reason: "e-mail address", replacement: "[EMAIL]" },
  ip: { reason: "IP address", replacement: "[IP]" },
  phone: { reason: "phone number", replacement: "[PHONE]" },
};

/** What to replace, and with what. */
export interface Redaction {
  kinds: readonly (keyof typeof KINDS)[];
  replacement?: string;
}

/** Finds and replaces the personal data of one page. */
export class Redactor {
  readonly #redaction: Redaction;
  readonly #countries: ReturnType<typeof countriesOf>;

  constructor(redaction: Redaction, page?: Metadata) {
    this.#redaction = redaction;
    this.#countries = countriesOf(page);
  }

  /** A cut for each piece of personal data. In a phone field, bare digits are a number too. */
  cuts(written: string, isPhoneField = false): SpanCut[] {
    const { text, original } = plainText(written);
    const find = (kind: keyof typeof KINDS): Span[] => {
      if (kind === "phone") return findPhones(text, this.#countries, isPhoneField);
      return kind === "email" ? findEmails(text) : findIpAddresses(text);
    };
    return this.#redaction.kinds.flatMap((kind) => {
      const { reason, replacement } = KINDS[kind];
      return find(kind).map((span) => ({
        span: original(span),
        reason,
        replacement: this.#redaction.replacement ?? replacement,
      }));
    });
  }

  /** The text, redacted. */
  text(written: string, isPhoneField = false): string {
    return rewritten(written, this.cuts(written, isPhoneField));
  }

  /** An id or a key, redacted and still unlike any other. */
  name(written: string): string {
    const clean = this.text(written);
    return clean === written ? written : `${clean}#${idHash(written).toString(36)}`;
  }

  /** A field's value, with every string in it redacted. */
  value(value: unknown, isPhoneField = false): unknown {
    if (Array.isArray(value) || value instanceof Set) {
      return Array.from(value, (item) => this.value(item, isPhoneField));
    }
    if (isRecord(value) || value instanceof Map) {
      const entries = Object.entries(value instanceof Map ? Object.fromEntries(value) : value);
      return Object.fromEntries(entries.map(([key, item]) => {
        return [this.name(key), this.value(item, namesPhones(key) || (isPhoneField && !namesOtherNumbers(key)))];
      }));
    }
    if (typeof value === "string" || value instanceof URL) return this.text(String(value), isPhoneField);
    if (!isPhoneField || !(Number.isInteger(value) || typeof value === "bigint")) return value;
    const clean = this.text(String(value), true);
    return clean === String(value) ? value : clean;
  }
}
