/** A kind of page that a server sends in place of the one asked for. */
export type PageKind = "error" | "login" | "botCheck";

/** How such a page shows itself, as sources of regular expressions that ignore case. */
export interface Signs {
  reason: string;
  /** The whole of its title or first line, apart from the site's name. */
  headings: readonly string[];
  /** What its text says. */
  messages: readonly string[];
}

const STATUS = "(?:4(?:0[0134]|10|29)|50[0234])";
const STATUS_NAMES = "bad request|unauthori[sz]ed|forbidden|(?:page |file )?not found|too many requests|" +
  "internal server error|bad gateway|service (?:temporarily )?unavailable|gateway time-?out";
const NOT_FOUND = "page not found|seite (?:wurde )?nicht gefunden|page (?:non trouvée|introuvable)|" +
  "p[aá]gina (?:no encontrada|non trovata|não encontrada|niet gevonden)|nie znaleziono strony|sayfa bulunamadı|" +
  "страница не найдена|页面(?:不存在|未找到)|找不到(?:该)?页面|ページが見つかりません|페이지를 찾을 수 없습니다|" +
  "الصفحة غير موجودة";

/** The signs of each kind. */
export const PAGE_KINDS: Readonly<Record<PageKind, Signs>> = {
  botCheck: {
    reason: "bot check",
    headings: [
      "just a moment|one more step|attention required|security check|(?:human|bot) verification|robot check|captcha",
      "are you (?:a )?(?:robot|human)\\??|pardon our interruption|access denied|einen moment|un instant|请稍候|安全验证",
    ],
    messages: [
      "(?:verify|verifying|confirm|prove|make sure) (?:that )?you(?: are|'re) (?:not a (?:ro)?bot|(?:a )?human)",
      "checking (?:your browser|if the site connection is secure)|enable javascript and cookies to continue",
      "unusual (?:traffic|activity) from your|complete the (?:security check|captcha)|think you were a bot",
      "needs to review the security of your connection|you have been blocked|\\bray id:|i'm not a robot",
      "dass sie (?:kein roboter|ein mensch) sind|vous (?:n'êtes pas un robot|êtes (?:un )?humain)",
      "que (?:no eres un robot|eres (?:un ser )?humano)|что вы не робот|人机验证|请完成(?:安全)?验证|ロボットではありません",
    ],
  },
  error: {
    reason: "error page",
    headings: [
      `(?:(?:http )?(?:error|fehler|erreur|errore|erro|ошибка) )?${STATUS}(?: error)?(?:\\W{1,3}(?:${STATUS_NAMES}|gone))?`,
      `${STATUS_NAMES}|${NOT_FOUND}|(?:server |database )?error|nothing found|something went wrong`,
      "(?:site |down for |under )maintenance|account suspended",
    ],
    messages: [
      `${NOT_FOUND}|\\b${STATUS}\\W{1,3}(?:${STATUS_NAMES}|gone)`,
      "(?:page|url|resource)\\b[^.\\n]{0,60}(?:(?:not|n't) (?:be found|exist|found on this server)|no longer (?:exists|available))",
      "(?:not|n't) (?:seem to )?find (?:the|that|this) page|nothing was found at this location",
      "page you(?: are|'re| were) looking for|have permission to access|server encountered an internal error",
      "error establishing a database connection|server is temporarily unable|down for (?:scheduled )?maintenance",
      "this account has been suspended|seite [^.\\n]{0,40}(?:nicht gefunden|existiert (?:leider )?nicht)",
      "page [^.\\n]{0,40}n'existe (?:pas|plus)|página [^.\\n]{0,40}(?:no|não) existe",
    ],
  },
  login: {
    reason: "login page",
    headings: [
      "(?:please |member |user |account )?(?:log|sign)[ -]?(?:in|on)(?: required| to [^.]{1,30}| or (?:sign up|register))?",
      "anmelden|anmeldung|connexion|se connecter|iniciar sesión|accedi|entrar|inloggen|вход|войти|登录|ログイン|로그인",
    ],
    messages: [
      "(?:log|sign)(?:ged|ed)?[ -]?in to (?:continue(?! reading)|your account|(?:view|see|access) (?:this|the) (?:page|content))",
      "(?<!if you(?:'ve| have)? )(?:forgot(?:ten)?|lost) (?:your )?password|content is password[ -]protected|your session has expired",
      "passwort vergessen|mot de passe oublié|olvid(?:aste|ado) tu contraseña|password dimenticata|esqueceu a senha",
      "wachtwoord vergeten|забыли пароль|忘记密码|パスワードを(?:お)?忘れ",
    ],
  },
};
