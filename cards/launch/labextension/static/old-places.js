// Release 0.3 stored a reader's place as a cell's index. These are the ids that its cells had, in
// each chapter whose cells have moved since.

const IDS = {
  "1-start-here.ipynb": "cell-1 cell-2 cell-3 cell-4 cell-5 cell-6 cell-7 cell-8 cell-9 cell-10 cell-11 cell-12 cell-13 cell-14 cell-15 cell-16 the-end",
  "2-cisco.ipynb": "cell-1 cell-2 cell-3 cell-4 cell-5 cell-18 cell-23 cell-7 cell-8 cell-6 practise practice cell-9 cell-10 cell-11 r001 r002 r003 r004 r005 r006 r007 play cell-13 r008 r009 cell-14 enter typing cell-15 cell-16 cell-19 cell-20 cell-24 cell-25 cell-26",
  "3-crescent.ipynb": "cell-1 cell-2 cell-3 cell-4 cell-18 cell-21 cell-5 cell-6 practise practice cell-7 cell-8 cell-9 why r010 r011 r012 r013 r014 r015 r016 cell-15 cell-16 r017 r018 cell-10 cell-11 cell-12 r019 r020 r021 r022 real-cards enter cell-22 cell-23 cell-24",
  "4-criss-cross.ipynb": "cell-1 cell-2 cell-3 cell-4 cell-16 cell-19 cell-6 cell-7 cell-8 practise practice cell-9 cell-10 r023 r024 r025 r026 r027 r028 r029 cell-11 cell-12 cell-13 cell-14 r030 r031 real-cards enter cell-5 cell-20 cell-21 cell-22",
  "6-how-often.ipynb": "cell-1 cell-2 cell-3 cell-4 cell-5 cell-6 cell-7 cell-8 cell-9 cell-10 cell-11 cell-12 compare lost cell-13 cell-14 cell-15",
};

// The id of the cell that was at an index, and then those before it, in case it has gone.
export const formerIds = (path, at) => IDS[path]?.split(" ").slice(0, at + 1).reverse() ?? [];
