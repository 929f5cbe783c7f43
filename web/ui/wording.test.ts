import { expect, test } from "vitest";
import { nameOf } from "./wording";

test("a sheet with no name is called after its kind", () => {
  expect(nameOf({ name: " " })).toBe("Unnamed character");
  expect(nameOf({ sheet_kind: "crew" })).toBe("Unnamed crew");
  expect(nameOf({ name: "", sheetKind: "war_band" })).toBe("Unnamed war band");
  expect(nameOf({ name: "Gulls", sheetKind: "crew" })).toBe("Gulls");
});
