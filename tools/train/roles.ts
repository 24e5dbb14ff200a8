import { STEM_LETTERS, tagToken } from "../../lib/extract/auto/class_names.ts";
import { CUES, ROLES } from "../../lib/extract/auto/vocabulary.ts";
import { tokensOfTexts } from "../../lib/extract/auto/wording.ts";
import { hashName } from "../../lib/extract/scan/tags.ts";

/** Tags, and words in class names, that announce a role. What each role means for the text is learned. */
const WORDS: Record<typeof ROLES[number], string> = {
  navigation:
    "<nav> nav navbar navigation menu menubar submenu megamenu mainmenu mainnav topnav subnav breadcrumb crumbs \
pagination pager paging toc toolbar dropdown skip",
  header: "<header> header masthead topbar banner hero",
  footer: "<footer> footer foot colophon copyright legal disclaimer disclosure imprint",
  aside: "<aside> aside sidebar side rail widget complementary secondary blogroll archive",
  comment: "comment respond response disqus kommentar discussion replies reactions feedback trackback pingback",
  related: "related recommend similar popular trending latest recent teaser more suggested upsell outbrain taboola \
yarpp next prev previous also",
  share: "share sharing sharedaddy shariff social follow facebook twitter addthis print like likes",
  consent: "cookie consent gdpr cmp onetrust cky cmplz borlabs privacy",
  signup: "newsletter subscribe signup login register cta paywall donate optin mailchimp",
  advert: "ad ads advert adsense adslot sponsor promo promotion werbung anzeige dfp affiliate",
  byline:
    "<time> <address> author byline meta metadata date timestamp tags tag category bio profile user username avatar",
  caption: "<figcaption> <figure> caption credit credits gallery carousel slider slide swiper",
  hidden: "hidden hide sr visually invisible reader tooltip",
  content: "content entry body text prose rte richtext markdown wysiwyg description",
  article: "<article> article story blog hentry",
  main: "<main> main primary",
  product: "product card grid listing result",
  post: "post postbody postbit message thread topic forum answer question reply",
  form: "<form> <button> form search button btn",
  panel: "<details> accordion collapse tab tabs tabpanel faq faqs toggle expander expand spoiler",
  review: "review rating ratings testimonial",
  signature: "signature sig",
  title: "title headline heading name",
  price: "price pricing amount money",
  filter: "filter facet facets sort refine swatch variant option",
  quote: "<blockquote> quote quoted tweet embed",
  summary: "summary intro lead excerpt abstract standfirst subtitle subheadline dek vorspann chapo bajada",
  dialog: "<dialog> dialog modal popup popover overlay drawer",
};

/** Words that give a cue, in the languages most used on the web. Few of them occur in the training pages. */
const CUE_WORDS: Record<typeof CUES[number], string> = {
  pointer: `read related recommended click previous continue trending lesen lies weiterlesen weitere ähnliche verwandte
    interessieren interessant klicken nächster vorheriger lire lisez cliquez similaires suivant précédent lea leer lee vea
    interesar relacionadas relacionados clic leia veja saiba clique leggi correlati clicca lees gerelateerde czytaj zobacz
    przeczytaj polecamy läs читайте Читайте подробнее Подробнее`,
  signup: `subscribe subscription subscriber subscribers newsletter newsletters inbox signup unsubscribe login donate
    patreon abonnieren abonniere abo abonnement anmelden registrieren einloggen spenden spende unterstütze postfach abonnez
    abonner abonné abonnés inscrivez connectez suscríbete suscribirse suscriptores regístrate boletín assine assinante
    cadastre inscreva iscriviti abbonati nieuwsbrief abonneer zapisz prenumerera подписывайтесь Подписывайтесь подписаться`,
  share: `share follow facebook twitter instagram whatsapp telegram linkedin pinterest tweet teilen folgen folge drucken
    partager partagez suivez compartir comparte síguenos compartilhe compartilhar siga condividi seguici delen udostępnij
    поделиться Поделиться`,
  credit:
    `photo photograph image credit credits getty images courtesy shutterstock unsplash pixabay istock afp dpa imago
    foto fotos bild bildquelle beitragsbild titelbild symbolbild quelle illustration screenshot crédit crédits imagen
    crédito divulgação reprodução fot zdjęcie фото Фото`,
  legal: `cookie cookies privacy consent copyright reserved affiliate commission disclaimer disclosure advertisement
    sponsored javascript browser datenschutz datenschutzerklärung impressum einwilligung vorbehalten anzeige werbung agb
    provision confidentialité réservés publicité privacidad reservados publicidad privacidade publicidade riservata
    pubblicità prywatności zastrzeżone reklama защищены реклама Реклама`,
  comment: `comment comments reply replies responses pingback trackback posted tagged tags filed kommentar kommentare
    antworten schlagwörter schlagworte kategorien veröffentlicht commentaire commentaires répondre comentario comentarios
    responder etiquetas comentário comentários commento commenti rispondi reacties komentarze комментарии Комментарии`,
  shop:
    `cart checkout shipping wishlist stock sale buy returns warenkorb versand versandkosten mwst kaufen bestellen panier
    livraison acheter carrito envío comprar carrinho carrello spedizione koszyka корзину`,
  reader: `please contact email us our bitte kontakt uns unseren unserem unsere veuillez contactez notre nuestro nuestra
    nosso nossa nostra onze`,
};

function wordToken(word: string): number {
  return tokensOfTexts([word]).hashes[0];
}

/** For each word that gives a cue, its value in the vocabulary's `role` column. */
export const CUE_OF_TOKEN: ReadonlyMap<number, number> = new Map(
  CUES.flatMap((cue, index) =>
    CUE_WORDS[cue].split(/\s+/).map((word): [number, number] => [wordToken(word), index + 1])
  ),
);

/** For each token that announces a role, its value in the vocabulary's `role` column. */
export const ROLE_OF_TOKEN: ReadonlyMap<number, number> = new Map(
  ROLES.flatMap((role, index) =>
    WORDS[role].split(" ").map((word): [number, number] => [
      word.startsWith("<") ? tagToken(word.slice(1, -1)) : hashName(word.slice(0, STEM_LETTERS)),
      index + 1,
    ])
  ),
);
