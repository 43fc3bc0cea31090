/* Finding the header row and the separator of a CSV file, from its start. */
#ifndef GS_LOAD_FILE_CSV_LAYOUT_H
#define GS_LOAD_FILE_CSV_LAYOUT_H

typedef struct {
    const char *header; /* within the text */
    char separator;
} gs_csv_layout;

/* Above the header may stand `sep=;`, remarks that start with '#', and titles, which have fewer
 * cells than it has. The header may itself start with '#', as NumPy writes it. */
gs_csv_layout gs_csv_find_layout(const char *text);

#endif
