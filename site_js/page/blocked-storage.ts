/**
 * Where storage is blocked, merely naming `localStorage` throws, and Material's script dies of it.
 * It copes with storage that is empty and cannot be written, so it gets that instead.
 */
export function standInForBlockedStorage(): void {
  for (const name of ["localStorage", "sessionStorage"] as const) {
    try {
      globalThis[name].getItem("");
    } catch (error) {
      const setItem = () => {
        throw error;
      };
      const value = { length: 0, getItem: () => null, removeItem() {}, setItem };
      Object.defineProperty(globalThis, name, { value });
    }
  }
}
