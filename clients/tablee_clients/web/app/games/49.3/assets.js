import { assets } from "../../table/api.js";

export const { t, art, symbol } = assets("49.3");
