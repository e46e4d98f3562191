/* The folder in which the manual's samples run. */
#ifndef TESTS_MANUAL_FILES_H
#define TESTS_MANUAL_FILES_H

/* A group's set-up: fills the scratch folder with the samples and the files that they name, and moves there. */
int enter_sample_folder(void **state);

#endif
