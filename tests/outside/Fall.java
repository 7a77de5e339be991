import com.sun.jna.Callback;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Pointer;

/** Drops a mass with libtilth-physics, through JNA. Usage: java -cp jna.jar Fall.java LIBRARY */
public final class Fall {
    private static final int DENSE = 0;
    private static final int DOUBLE = 0;

    /** The part of tilth/physics.h that is used here. A size_t is a long on 64-bit systems. */
    public interface Physics extends Library {
        interface Sample extends Callback {
            void invoke(Pointer field, Pointer position, Pointer values);
        }

        Pointer tilthCreate();
        void tilthDestroy(Pointer engine);
        String tilthError(Pointer engine);
        int tilthDeclare(Pointer engine, String name, int layout, int type, int components);
        int tilthAddBodies(Pointer engine, long count);
        Pointer tilthColumn(Pointer engine, String name, int component);
        int tilthSetField(Pointer engine, String name, int components, Sample sample, Pointer field);
        int tilthSwitchLaw(Pointer engine, String law, int on);
        int tilthSetStep(Pointer engine, double seconds);
        int tilthAdvance(Pointer engine, double seconds);
    }

    /** The engine keeps calling it, so it must not be collected. */
    private static final Physics.Sample EARTH = (field, position, values) -> values.setDouble(Double.BYTES, -9.81);

    private final Physics tilth;
    private final Pointer engine;

    private Fall(String library) {
        tilth = Native.load(library, Physics.class);
        engine = tilth.tilthCreate();
    }

    private void check(int status) {
        if (status != 0) {
            throw new IllegalStateException(tilth.tilthError(engine));
        }
    }

    private double heightAfter(double seconds) {
        check(tilth.tilthDeclare(engine, "mass", DENSE, DOUBLE, 1));
        for (String name : new String[] {"position", "velocity", "force"}) {
            check(tilth.tilthDeclare(engine, name, DENSE, DOUBLE, 3));
        }
        check(tilth.tilthAddBodies(engine, 1));
        tilth.tilthColumn(engine, "mass", 0).setDouble(0, 3);
        check(tilth.tilthSetField(engine, "gravity-field", 4, EARTH, null));
        check(tilth.tilthSwitchLaw(engine, "motion", 1));
        check(tilth.tilthSwitchLaw(engine, "gravity", 1));
        check(tilth.tilthSetStep(engine, 0.01));
        check(tilth.tilthAdvance(engine, seconds));
        return tilth.tilthColumn(engine, "position", 1).getDouble(0);
    }

    public static void main(String[] arguments) {
        Fall fall = new Fall(arguments[0]);
        try {
            System.out.printf(java.util.Locale.ROOT, "It fell %.6f m in 2 s%n", -fall.heightAfter(2));
        } finally {
            fall.tilth.tilthDestroy(fall.engine);
        }
    }
}
