import type { PageSource } from "./page.ts";
import { Role, ROLES_OF_ATTRIBUTES, ROLES_OF_TAGS, rolesOfClass } from "./roles.ts";
import { Flag, flagsOf, hashName, hashStep, Tag, TAG_NAMES } from "./tags.ts";

const DOUBLE_QUOTE = 34, SINGLE_QUOTE = 39, SLASH = 47, EQUALS = 61, GREATER_THAN = 62;

const BLANK = 1, ENDS_TAG_NAME = 2, ENDS_ATTRIBUTE_NAME = 4;
const KINDS = new Uint8Array(256);
for (const blank of "\t\n\f\r ") KINDS[blank.charCodeAt(0)] = BLANK | ENDS_TAG_NAME | ENDS_ATTRIBUTE_NAME;
KINDS[SLASH] = KINDS[GREATER_THAN] = ENDS_TAG_NAME | ENDS_ATTRIBUTE_NAME;
KINDS[EQUALS] = ENDS_ATTRIBUTE_NAME;

const CLASS = hashName("class"), ID = hashName("id"), ROLE = hashName("role"), ITEMPROP = hashName("itemprop");
const HREF = hashName("href"), STYLE = hashName("style"), HIDDEN = hashName("hidden"), OPEN = hashName("open");
const ARIA_HIDDEN = hashName("aria-hidden"), TYPE = hashName("type");
const SHADOW_ROOT = hashName("shadowroot"), SHADOW_ROOT_MODE = hashName("shadowrootmode");
const [ATTRIBUTE_ROLES, TAG_ROLES] = [ROLES_OF_ATTRIBUTES, ROLES_OF_TAGS]
  .map((roles) => new Map(Object.entries(roles).map(([name, role]) => [hashName(name), role])));

const HIDING_STYLE = /(?:^|[\s;])(?:display\s*:\s*none|visibility\s*:\s*hidden)/i;
const LINE_STYLE = /display\s*:\s*(?:block|flex|table-row)/;
const PREFORMATTING_STYLE = /white-space\s*:\s*pre(?!-line)/i;

function is(kind: number, code: number): boolean {
  return (KINDS[code] & kind) !== 0;
}

/** Reads one tag at a time, and notes the few attributes that every method needs. */
export class TagReader {
  nameHash = 0;
  selfClosed = false;
  classAt = 0;
  private classEnd = 0;
  idAt = 0;
  roleAt = 0;
  hrefAt = 0;
  attributeCount = 0;
  /** Whether a `template` holds a declarative shadow root, which browsers show. */
  private isShadowRoot = false;
  private flags = 0;
  private roles = 0;
  private readonly html: string;
  private readonly bytes: Uint8Array;
  private isShown = false;
  /** Every loop in `read` stops at a `>`, so none that starts before the last one needs to check for the end. */
  private readonly lastTagEnd: number;

  constructor({ html, bytes }: PageSource) {
    this.html = html;
    this.bytes = bytes;
    this.lastTagEnd = html.lastIndexOf(">");
  }

  /** Reads the tag whose name starts at `at`. Returns its end, which is past the end of the page if it is cut off. */
  read(at: number): number {
    const { html, bytes } = this;
    if (at > this.lastTagEnd) return html.length + 1;
    this.classAt =
      this.classEnd =
      this.idAt =
      this.roleAt =
      this.hrefAt =
        0;
    this.attributeCount = this.flags = this.roles = 0;
    this.selfClosed = this.isShown = this.isShadowRoot = false;
    let hash = 0, code = bytes[at];
    for (; !is(ENDS_TAG_NAME, code); code = bytes[++at]) hash = hashStep(hash, code);
    this.nameHash = hash;

    while (code !== GREATER_THAN) {
      if (is(ENDS_TAG_NAME, code)) {
        this.selfClosed = code === SLASH && bytes[at + 1] === GREATER_THAN;
        code = bytes[++at];
        continue;
      }
      this.attributeCount++;
      hash = 0;
      do {
        hash = hashStep(hash, code);
        code = bytes[++at];
      } while (!is(ENDS_ATTRIBUTE_NAME, code));
      while (is(BLANK, code)) code = bytes[++at];
      if (code !== EQUALS) {
        this.note(hash, 0, 0);
        continue;
      }
      do code = bytes[++at]; while (is(BLANK, code));
      if (code === DOUBLE_QUOTE || code === SINGLE_QUOTE) {
        const end = html.indexOf(code === DOUBLE_QUOTE ? '"' : "'", at + 1);
        if (end < 0 || end > this.lastTagEnd) return html.length + 1;
        this.note(hash, at + 1, end);
        code = bytes[at = end + 1];
      } else {
        const start = at;
        while (code !== GREATER_THAN && !is(BLANK, code)) code = bytes[++at];
        this.note(hash, start, at);
      }
    }
    return at + 1;
  }

  /** The `Flag` bits of an element with this tag and the attributes just read. */
  flagsFor(tag: number): number {
    if (tag === Tag.a) return this.flags;
    const own = tag === Tag.template && this.isShadowRoot ? 0 : flagsOf(tag);
    return own | this.flags & ~Flag.link | (tag === Tag.dialog && !this.isShown ? Flag.hidden : 0);
  }

  /** The `Role` bits of an element with this tag and the attributes just read. */
  rolesFor(tag: number): number {
    if (tag === Tag.math) return Role.formula;
    if (tag >= TAG_NAMES.length) this.roles |= TAG_ROLES.get(this.nameHash) ?? 0;
    // The items of menus have the longest classes, and no role is an item's.
    if (this.classAt === 0 || tag === Tag.li) return this.roles;
    return this.roles | rolesOfClass(this.bytes, this.classAt, this.classEnd);
  }

  private note(name: number, start: number, end: number): void {
    if (name === CLASS) {
      this.classAt ||= start;
      this.classEnd ||= end;
    } else if (name === HREF) {
      this.flags |= Flag.link;
      this.hrefAt ||= start;
    } else if (name === ID) this.idAt ||= start;
    else if (name === STYLE) {
      const style = this.html.slice(start, end);
      if (HIDING_STYLE.test(style)) this.flags |= Flag.hidden;
      if (PREFORMATTING_STYLE.test(style)) this.roles |= Role.code;
      if (LINE_STYLE.test(style)) this.roles |= Role.line;
    } else if (name === ROLE) this.roleAt = start;
    else if (name === ITEMPROP) this.roleAt ||= start;
    else if (name === ARIA_HIDDEN) this.flags |= this.html.startsWith("true", start) ? Flag.ariaHidden : 0;
    // A browser's own search reveals what is hidden "until-found", so that is a collapsed part of the page.
    else if (name === HIDDEN) this.flags |= this.html.startsWith("until-found", start) ? 0 : Flag.hidden;
    else if (name === OPEN) this.isShown = true;
    else if (name === TYPE) this.roles |= this.html.startsWith("math/", start) ? Role.formula : 0;
    else if (name === SHADOW_ROOT_MODE || name === SHADOW_ROOT) this.isShadowRoot = true;
    else this.roles |= ATTRIBUTE_ROLES.get(name) ?? 0;
  }
}
