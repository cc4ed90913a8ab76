// The screens of a study or a workplace, in the order of their tabs.

export const STUDY_SCREENS = {};
