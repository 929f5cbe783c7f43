import { createContext } from "preact";

/** What the reader is looking for on the sheet. Whatever doesn't match it is not drawn. */
export const SearchContext = createContext("");
