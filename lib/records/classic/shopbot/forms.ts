import { hostOf, webUrl } from "../../../read/crawl/urls.ts";
import type { FlatPage, PageElement } from "../../page/page.ts";
import { select } from "../../page/select.ts";
import { elementRegion, pageRegion, textOf } from "../../page/region.ts";

/** One way to ask a shop. */
export interface SearchForm {
  /** The form's address, with its other fields as the page fills them. */
  action: string;
  /** The name of the field that takes the query. */
  field: string;
}

/**
 * Each text field that might be a search box, the likeliest first. A form is left alone if it posts, leads to another
 * host or asks for a password or an address, since sending it might do more than search.
 */
export function searchForms(page: FlatPage, url: URL): SearchForm[] {
  const base = webUrl(select(pageRegion(page), "base[href]")[0]?.attributes.href ?? "", url);
  const forms = select(pageRegion(page), "form").flatMap((form) => {
    const { method = "get", action: target } = form.attributes;
    const action = target ? webUrl(target, base) : new URL(url);
    const controls = select(elementRegion(page, form), "input[name]:not([disabled]), select[name]:not([disabled])");
    const isPersonal = controls.some(({ attributes: { type, name } }) =>
      /password|e-?mail|file/i.test(`${type} ${name}`)
    );
    if (method.toLowerCase() === "post" || !action || hostOf(action) !== hostOf(url) || isPersonal) return [];
    action.search = String(
      new URLSearchParams(
        controls.flatMap((control) => defaultsOf(control, page).map((value) => [control.attributes.name, value])),
      ),
    );
    return controls.filter(isTextBox).map(({ attributes }) => ({
      action: action.href,
      field: attributes.name,
      likely: /search|query|keyword|find|\bq\b/i.test([...Object.values(attributes), target].join(" ")),
    }));
  });
  return forms.sort((a, b) => Number(b.likely) - Number(a.likely)).map(({ action, field }) => ({ action, field }));
}

/** The address that a browser asks for when `query` is typed into the form. */
export function queryUrl({ action, field }: SearchForm, query: string): URL {
  const url = new URL(action);
  url.searchParams.set(field, query);
  return url;
}

function isTextBox({ name, attributes: { type = "text" } }: PageElement): boolean {
  return name === "input" && /^(text|search)$/i.test(type);
}

/** What a control sends if nobody touches it. */
function defaultsOf(control: PageElement, page: FlatPage): string[] {
  const { type = "text", value, checked } = control.attributes;
  if (control.name === "select") {
    const options = select(elementRegion(page, control), "option");
    const chosen = options.find(({ attributes }) => "selected" in attributes) ?? options[0];
    return chosen ? [chosen.attributes.value ?? textOf(elementRegion(page, chosen))] : [];
  }
  if (/^(radio|checkbox)$/i.test(type)) return checked === undefined ? [] : [value ?? "on"];
  return /^(button|reset|image)$/i.test(type) ? [] : [value ?? ""];
}
