// Writes docs/reference.md from the library's doc comments: deno task reference
import { fileURLToPath } from "node:url";

/** The parts of `deno doc --json` that are used here. */
interface Commented {
  jsDoc?: { doc?: string; tags?: { kind: string }[] };
}
interface Type {
  kind: string;
  repr?: string;
  value?: Type[] | Type & { typeName?: string; typeParams?: Type[]; tsType?: Type };
}
interface Property extends Commented {
  name: string;
  tsType?: Type;
}
interface Definition {
  params?: { name?: string; left?: { name: string }; optional?: boolean; tsType?: Type }[];
  returnType?: Type;
  tsType?: Type;
  properties?: Property[];
  extends?: Type[];
  methods?: (Commented & { name: string; isStatic?: boolean; accessibility?: string; functionDef: Definition })[];
}
interface Declaration extends Commented {
  name: string;
  kind: string;
  def: Definition;
}

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const ENTRIES = { "winnow": "lib/mod.ts", "winnow/records": "lib/records/mod.ts" };

async function declarationsIn(entry: string): Promise<Declaration[]> {
  const { stdout } = await new Deno.Command(Deno.execPath(), { args: ["doc", "--json", entry], cwd: ROOT }).output();
  const { nodes } = JSON.parse(new TextDecoder().decode(stdout));
  const [{ symbols }] = Object.values<{ symbols: { name: string; declarations: Declaration[] }[] }>(nodes);
  return symbols.map(({ name, declarations }) => ({ ...declarations[0], name }));
}

/** A comment's prose on one line, without its examples. */
function proseOf({ jsDoc }: Commented): string {
  return (jsDoc?.doc ?? "").replace(/```[^]*?```/g, "").replace(/\{@link (.*?)\}/g, "`$1`").replace(/\s+/g, " ").trim();
}

/** Writes the reference of one set of declarations. */
class Reference {
  readonly #byName: Map<string, Declaration>;
  /** Each set of options or columns is spelt out once, under the first call that has it. */
  readonly #listedUnder = new Map<string, string>();

  constructor(declarations: readonly Declaration[]) {
    this.#byName = new Map(declarations.map((declaration) => [declaration.name, declaration]));
  }

  /** A function, or a class with its methods. */
  sectionOf({ name, kind, def, ...comment }: Declaration): string[] {
    if (kind === "function") return this.#call(name, comment, def);
    if (kind !== "class") return [];
    const methods = (def.methods ?? []).filter(({ name, accessibility, jsDoc }) =>
      /^\w/.test(name) && !accessibility && !jsDoc?.tags?.some(({ kind }) => kind === "internal")
    );
    const instance = name[0].toLowerCase() + name.slice(1);
    return methods.flatMap((method) =>
      this.#call(`${method.isStatic ? name : instance}.${method.name}`, method, method.functionDef)
    );
  }

  #call(name: string, comment: Commented, { params = [], returnType }: Definition): string[] {
    const names = params.map((param) => `${param.name ?? param.left?.name ?? "options"}${param.optional ? "?" : ""}`);
    const options = new Set(params.flatMap(({ tsType }) => namesIn(tsType)).filter((type) => /Options?$/.test(type)));
    const rows = namesIn(returnType).filter((type) => /.Row$/.test(type));
    return [
      `### \`${name}(${names.join(", ")})\``,
      proseOf(comment),
      ...[...options].map((type) => this.#list("Options", type, name)),
      ...rows.map((type) => this.#list("Columns", type, name)),
    ];
  }

  #list(title: string, type: string, call: string): string {
    const first = this.#listedUnder.getOrInsert(type, call);
    const items = this.#propertiesOf(type).map((property) => {
      const choices = this.#choicesOf(property.tsType);
      return `- \`${property.name}\`${choices.length > 0 ? ` (${choices.join(", ")})` : ""}: ${proseOf(property)}`;
    });
    if (items.length === 0) return "";
    return first !== call && items.length > 1 ? `${title}: as for \`${first}\`.` : `${title}:\n\n${items.join("\n")}`;
  }

  #propertiesOf(type: string): Property[] {
    const { properties = [], extends: parents = [] } = this.#byName.get(type)?.def ?? {};
    return [...properties, ...parents.flatMap(namesIn).flatMap((parent) => this.#propertiesOf(parent))];
  }

  /** The strings that an option can be. */
  #choicesOf(type: Type | undefined): string[] {
    if (type?.kind === "literal") return /^(true|false|\d)/.test(type.repr!) ? [] : [`\`"${type.repr}"\``];
    const alias = type?.kind === "typeRef" ? this.#byName.get(type.repr!)?.def.tsType : undefined;
    return [...new Set((alias ? [alias] : partsOf(type)).flatMap((part) => this.#choicesOf(part)))];
  }
}

function partsOf(type: Type | undefined): Type[] {
  const value = type?.value;
  if (typeof value !== "object") return [];
  if (Array.isArray(value)) return value;
  return value.typeParams ?? (value.tsType ? [value.tsType] : value.kind && type!.kind !== "literal" ? [value] : []);
}

/** The names of the types that a type is made of. */
function namesIn(type: Type | undefined): string[] {
  return [...type?.kind === "typeRef" ? [type.repr!] : [], ...partsOf(type).flatMap(namesIn)];
}

/** The text of docs/reference.md. */
export async function referenceText(): Promise<string> {
  const entries = await Promise.all(Object.values(ENTRIES).map(declarationsIn));
  const reference = new Reference(entries.flat());
  const mainFirst = (declaration: Declaration): number => {
    const place = ["readPages", "crawl", "Corpus", "readTable", "Table", "findFields", "learnWrapper", "Wrapper"]
      .indexOf(declaration.name);
    return place < 0 ? Number.MAX_SAFE_INTEGER : place;
  };
  const parts = Object.keys(ENTRIES).flatMap((entry, index) => [
    `## From \`"${entry}"\``,
    ...entries[index].toSorted((a, b) => mainFirst(a) - mainFirst(b)).flatMap((each) => reference.sectionOf(each)),
  ]);
  const opening = "Every call, with its options and columns. `deno task reference` writes this page from the doc " +
    "comments, which an editor shows too, with an example of each method.";
  return `${["# Reference", opening, ...parts].filter(Boolean).join("\n\n")}\n`;
}

if (import.meta.main) await Deno.writeTextFile(`${ROOT}docs/reference.md`, await referenceText());
