use super::*;

fn table(text: &str) -> Result<Table> {
    Table::parse(Path::new("t.csv"), text.as_bytes(), &["to_x", "to_y", "time"])
}

fn places(text: &str) -> Result<Vec<[f64; 2]>> {
    table(text)?.numbers(["to_x", "to_y"])
}

#[test]
fn every_way_of_saving_a_table_gives_the_same_numbers() {
    for text in [
        "to_x,to_y\n1.5,-2\n1234,0.25\n",
        "\u{feff}TO_X,TO_Y\r\n1.5,-2\r\n1234,0.25",
        "id,To Y,note,to-x (m)\n#1,-2,\"hall, \"\"east\"\"\nwing\",1.5\n#2,.25,,1234\n",
        "Yard, east;;\n\nto_x;to_y;\n1,5;-2;\n;;\n\n1.234;0,25;\n;;\n",
        "sep=:\nto_x:to_y\n1.5:-2\n1234:0.25\n",
        "to_x\tto_y\nm\tm\n1,5\t-2\n1 234\t0,25\n",
        "\"to_x\", \"to_y\"\n \"1.5\" , -2\n\"1,234\", 2.5E-1\n",
        "to_x,to_y\n\"1,5\",-2\n1234,\"0,25\"\n",
        "time,09:00\nname,to_x,to_y\n# a, b\na,1.5,-2\nname,to_x,to_y\nb,1234,0.25\nTotal,9,9\n",
    ] {
        assert_eq!(places(text), Ok(vec![[1.5, -2.0], [1234.0, 0.25]]), "{text:?}");
    }
}

#[test]
fn three_decimals_are_read_by_the_mark_that_goes_with_the_separator() {
    for text in ["to_x,to_y\n1.234,5\n", "to_x;to_y\n1,234;5\n"] {
        assert_eq!(places(text), Ok(vec![[1.234, 5.0]]), "{text:?}");
    }
}

#[test]
fn an_error_names_the_file_the_line_and_the_cause() {
    for (text, line, cause) in [
        ("", None, "is empty"),
        ("1,2\n", None, "no header row"),
        ("title\nto_x,toy_\n\n\n1,2\n\n3,two\n", Some(7), "to_y is \"two\""),
        ("to_x,to_y,note\r\n1,2,\"a\r\nb\"\r\n3\r\n", Some(4), "to_y is empty"),
        ("to_x,to_y\n#N/A,2\n", Some(2), "to_x is \"#N/A\""),
        ("to_x,to_y\nNaN,2\n", Some(2), "to_x is \"NaN\""),
        ("to_x,to_z\n1,2\n", Some(1), "no column to_y"),
        ("to_x,to_y,TO_X\n1,2,3\n", Some(1), "two columns are named to_x"),
        ("to_x,to_y,time (ms)\n1,2,3\n", Some(1), "states a unit"),
        ("to_x,to_y\n1,5,2,5\n", Some(2), "4 cells"),
        ("to_x,to_y,note\n1,2,\"hall\n3,4,yard\n", Some(2), "never closes"),
        ("to_x;to_y\n1.234;5\n", Some(2), "1.234 or 1234"),
        ("to_x,to_y\n\"1,234\",5\n", Some(2), "1234 or 1.234"),
        ("to_x;to_y\n1,5;2.5\n1,234;5\n", Some(3), "1234 or 1.234"),
    ] {
        let error = places(text).unwrap_err();
        assert_eq!((error.file(), error.line()), (Some(Path::new("t.csv")), line), "{error}");
        assert!(error.message().contains(cause) && error.remedy().is_some(), "{error}");
    }
}

#[test]
fn optional_columns_are_all_there_or_all_absent() {
    let table = table("to_x,to_y,note\n1,2,a\n,,b\n").unwrap();
    assert_eq!(table.optional_numbers(["time"]), Ok(vec![None, None]));
    assert_eq!(table.optional_numbers(["to_x", "to_y"]), Ok(vec![Some([1.0, 2.0]), None]));
    assert!(table.optional_numbers(["to_x", "time"]).unwrap_err().message().contains("time"));
}

#[test]
fn latitude_and_longitude_may_be_spelled_out() {
    let table = Table::parse(Path::new("t.csv"), b"Lng,Latitude (deg)\n11,49\n", &["lat", "lon"]);
    assert_eq!(table.unwrap().numbers(["lat", "lon"]), Ok(vec![[49.0, 11.0]]));
}

#[test]
fn a_label_that_is_one_slip_from_a_missing_column_is_warned_of() {
    let warnings = |header: &str| table(header).unwrap().warnings().to_vec();
    assert_eq!(
        warnings("to_x,to_y,Tmie\n"),
        ["the column \"Tmie\" is skipped; did you mean `time`?"]
    );
    for header in ["to_x,to_y,time,tile\n", "to_x,to_y,team\n", "to_x,to_z\n"] {
        assert_eq!(warnings(header), [""; 0], "{header}");
    }
}
