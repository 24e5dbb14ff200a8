import { PAGE_FEATURES } from "../auto/features/table.ts";
import { type FeatureTables, type Model, MODEL_FILE, readModel } from "../auto/model.ts";
import "../auto/stages.ts";
import { SITE_FEATURES } from "./features.ts";

/** Every feature. The files that make them declare them, as they are imported above. */
export const FEATURE_TABLES: FeatureTables = { page: PAGE_FEATURES, site: SITE_FEATURES };

let shipped: Model | undefined;

/** The model that comes with winnow. It is read on the first call. */
export function shippedModel(): Model {
  return shipped ??= readModel(MODEL_FILE, FEATURE_TABLES);
}
