// The four languages. A component calls `useWords()`, and the app provides `Words`.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { type Catalogue, en } from "./languages/en";
import { es } from "./languages/es";
import { fr } from "./languages/fr";
import { ptBR } from "./languages/pt-BR";

const CATALOGUES = { en, "pt-BR": ptBR, es, fr } satisfies Record<string, Catalogue>;
export type Language = keyof typeof CATALOGUES;
export type Phrase = keyof Catalogue;
export const LANGUAGES: Record<Language, string> = {
  en: "English",
  "pt-BR": "Português (Brasil)",
  es: "Español",
  fr: "Français",
};

export interface Translate {
  (phrase: Phrase, parts?: Record<string, string | number>): string;
  language: Language;
  /** For a phrase named by a code from the agent, which may be newer than this catalogue. */
  known(phrase: string, otherwise: Phrase): Phrase;
  duration(ms: number): string;
}

function preferred(): Language {
  const offered = Object.keys(CATALOGUES) as Language[];
  return navigator.languages.flatMap((tag) => offered.filter((one) => one.startsWith(tag.slice(0, 2))))[0] ?? "en";
}

/** With no language chosen, the browser's own. */
export function translator(chosen: Language | ""): Translate {
  const language = chosen || preferred();
  const catalogue = CATALOGUES[language];
  const say = (phrase: Phrase, parts: Record<string, string | number> = {}) =>
    catalogue[phrase].replace(/\{(\w+)\}/g, (_, name) => String(parts[name] ?? ""));
  return Object.assign(say, {
    language,
    known: (phrase: string, otherwise: Phrase) => (Object.hasOwn(catalogue, phrase) ? (phrase as Phrase) : otherwise),
    duration: (ms: number) =>
      ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toLocaleString(language, { maximumFractionDigits: 1 })} s`,
  });
}

export const Words = createContext(translator("en"));
export const useWords = () => useContext(Words);
